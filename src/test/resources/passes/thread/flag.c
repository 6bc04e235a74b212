// A flag that each path sets to a constant is never tested.
// whet opt --passes=cfg,ssa,gvn,thread,dce
// run: classify(3) == 30
// run: classify(-3) == -1
// CHECK: branch
// CHECK-NOT: branch
int classify(int x) {
    int valid = 0;
    if (x > 0) valid = 1;
    if (valid) return x * 10;
    return -1;
}
