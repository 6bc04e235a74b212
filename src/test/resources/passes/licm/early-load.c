// A load that runs early may find memory of another type, so it keeps no type tag: other loads may come to share it.
// whet opt --passes=cfg,ssa,licm,gvn
// run: result() == 2
union {
    int whole;
    float real;
} cell;
float *target = &cell.real;
int rounds = 1, wanted[1], total;

__attribute__((noinline)) void note(void) { total++; }

__attribute__((noinline)) int reuse(float *real, int count) {
    int *whole = &cell.whole, sum = 0, i = 0;
    if (count > 5) {
        note();
        *whole = 7;
    } else {
        *whole = 9;
    }
    *real = 0x2p-149f;
    do {
        if (wanted[i]) sum += *whole;
    } while (++i < count);
    return sum + cell.whole;
}

int result(void) { return reuse(target, rounds); }
