// With AVX2 a loop takes eight floats at a time and cleans up before it returns; BMI shifts by any register.
// whet opt -O2 -march=x86-64-v3 --target=assembly
// CHECK: scale:
// CHECK: vmulps {{.*}}%ymm
// CHECK-NOT: fmadd
// CHECK: vzeroupper
// CHECK: bits:
// CHECK: shlx
// CHECK: popcnt
void scale(float *to, const float *from, int n) {
    for (int i = 0; i < n; i++) to[i] += from[i] * 3;
}

int bits(unsigned x, int by) {
    return __builtin_popcount(x << by);
}
