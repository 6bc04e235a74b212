// A counter that starts at zero and only grows divides as unsigned, and a test that its bound settles goes.
// whet opt --passes=cfg,ssa,rotate,ranges,cfg
// run: eighths(20) == 16
// run: from(-9) == -2
// CHECK: udiv
// CHECK-NOT: 77
// CHECK: function @from
// CHECK: sdiv
int eighths(int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) {
        sum += i / 8;
        if (i < 0) return 77;
    }
    return sum;
}

int from(int start) {
    int sum = 0;
    for (int i = start; i < 0; i++) sum += i / 8;
    return sum;
}
