// A final call may reuse the frame unless it can see into it.
// whet opt --passes=cfg,ssa,tail-calls
// CHECK: call tail
// CHECK: function @lends
// CHECK-NOT: call tail
int other(int *);

int forwards(int *p) {
    return other(p);
}

int lends(void) {
    int local = 1;
    return other(&local);
}
