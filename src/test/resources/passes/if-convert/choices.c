// Cheap arms become a select. A division, which may trap, keeps its branch.
// whet opt --passes=cfg,ssa,gvn,dce,if-convert
// run: step(4, 1) == 5
// run: step(4, 0) == 0
// run: guarded(4, 0) == 0
// CHECK-NOT: branch
// CHECK: select
// CHECK: function @guarded
// CHECK: branch
int step(int a, int b) {
    return b ? a + 1 : b;
}

int guarded(int n, int d) {
    return d ? n / d : 0;
}
