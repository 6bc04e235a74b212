// A word that was just stored in halves is put together from them, not read back.
// whet opt -O2
// run: joined(1, 2) == 8589934593
// run: patched(7) == 30064771077
// CHECK-NOT: load i64
union {
    unsigned halves[2];
    long whole;
} cell, other = {.whole = 5};

long joined(unsigned low, unsigned high) {
    cell.halves[0] = low;
    cell.halves[1] = high;
    return cell.whole;
}

long patched(unsigned high) {
    other.halves[1] = high;
    return other.whole;
}
