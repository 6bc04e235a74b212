// whet opt -O2 --target=assembly

// CHECK: three_terms:
// CHECK: leal 7(%rdi,%rsi,4), %eax
int three_terms(int a, int b) { return a + 4 * b + 7; }

// CHECK: times_nine:
// CHECK: leaq (%rdi,%rdi,8), %rax
long times_nine(long a) { return a * 9; }

// 32-bit arithmetic has cleared the upper half already.
// CHECK: widened:
// CHECK: xorl %edx, %esi
// CHECK-NEXT: movzbl (%rdi,%rsi), %eax
int widened(unsigned char *table, unsigned a, unsigned b) { return table[a ^ b]; }

// CHECK: both_results:
// CHECK: divl
// CHECK-NOT: divl
unsigned both_results(unsigned a, unsigned b) { return a / b + a % b; }

// The conversion would otherwise wait for the last writer of its register.
// CHECK: to_double:
// CHECK: xorps %xmm0, %xmm0
// CHECK-NEXT: cvtsi2sdl %edi, %xmm0
double to_double(int a) { return a; }

// CHECK: smaller:
// CHECK: minsd %xmm1, %xmm0
double smaller(double a, double b) { return a < b ? a : b; }

// CHECK: extended_precision:
// CHECK: fmulp
// CHECK-NOT: fstpt
// CHECK: ret
long double extended_precision(long double a, long double b) { return a * b + a; }

// CHECK: carried:
// CHECK: addq
// CHECK-NEXT: adcq %r
unsigned __int128 carried(unsigned __int128 a, unsigned __int128 b) { return a + b; }
