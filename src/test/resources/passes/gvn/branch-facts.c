// A repeated expression is computed once, and a test that an earlier one settles goes.
// whet opt --passes=gvn,dce
// run: nested(-3, 1) == 1
// run: nested(3, 1) == 3
// run: mixed_signs(-1) == 2
// CHECK: add
// CHECK-NOT: {{add|return 2}}
// CHECK: function @mixed_signs
// CHECK: return 2
int nested(int x, int y) {
    if (x + y < 0) return y + x < 5 ? 1 : 2;
    return 3;
}

int mixed_signs(int x) {
    if (x < 5) {
        if ((unsigned)x < 9) return 1;
        return 2;
    }
    return 3;
}
