// A dividend that is known to be small is divided with a 32-bit product, exactly up to its greatest value.
// whet opt --passes=ssa,ranges
// run: mistakes() == 0
// CHECK: function @blend
// CHECK-NOT: div
// CHECK: function @mistakes
__attribute__((noinline)) int blend(unsigned char a, unsigned char b) {
    return (a * b + 127) / 255;
}

int mistakes(void) {
    volatile int divisor = 255;
    int count = 0;
    for (int i = 0; i < 65536; i++) count += blend(i >> 8, i) != ((i >> 8) * (i & 255) + 127) / divisor;
    return count;
}
