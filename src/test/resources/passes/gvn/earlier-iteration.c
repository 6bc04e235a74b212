// `p[1]` of one iteration is `p[0]` of the next, so the load may not skip the loop's store.
// whet opt -O2
// run: ripple(3) == 4
int cells[8];

int ripple(int count) {
    int *p = cells;
    *p = 1;
    for (; count > 0; count--, p++) p[1] = p[0] + 1;
    return *p;
}
