// A signed counter becomes 64 bits wide. An unsigned one that wraps round must keep wrapping.
// whet opt --passes=cfg,ssa,rotate,gvn,widen,dce
// run: sum(-2, 2) == 10
// run: wrapping(4294967294) == 8589934590
// CHECK: phi i64
int cells[4] = {1, 2, 3, 4};

int sum(int from, int to) {
    int total = 0;
    for (int i = from; i < to; i++) total += cells[i + 2];
    return total;
}

long wrapping(unsigned start) {
    long total = 0;
    for (unsigned i = start; i != 2; i++) total += i;
    return total;
}
