// A product moves to the branch that uses it; a load does not pass a store.
// whet opt --passes=cfg,ssa,sink
// run: rarely(1, 6) == 36
// run: before_store(1) == 5
// CHECK: branch
// CHECK: mul
int cell = 5;

int rarely(int c, int x) {
    int square = x * x;
    if (c) return square;
    return 0;
}

int before_store(int c) {
    int old = cell;
    cell = 6;
    if (c) return old;
    return 0;
}
