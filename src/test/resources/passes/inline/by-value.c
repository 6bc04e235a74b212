// An inlined function changes its own copy of a structure, and disappears once nothing calls it.
// whet opt -O2
// run: original_survives(3) == 304
// CHECK-NOT: {{call|@bump}}
struct cell {
    int value;
};

static int bump(struct cell copy) {
    return ++copy.value;
}

int original_survives(int x) {
    struct cell cell = {x};
    int bumped = bump(cell); // remark: inlined 'bump'
    return cell.value * 100 + bumped;
}
