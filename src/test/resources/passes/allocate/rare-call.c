// Values are saved around a rare call, in its block, and the loop itself stays in registers.
// whet opt -O2 --target=layout
// CHECK: function @scale
// CHECK-NOT: %spill
// CHECK: x64.add
// CHECK-NOT: %spill
// CHECK: x64.return
// CHECK: %spill{{\w*}} = copy
// CHECK: x64.call @report
void report(void);
double scale(const double *a, int n) {
    double product = 1;
    for (int i = 0; i < n; i++) {
        product *= a[i];
        if (__builtin_expect(product > 1e300, 0)) report();
    }
    return product;
}
