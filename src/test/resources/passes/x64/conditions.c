// Comparisons fuse with their users, and reuse condition codes that are already set.
// whet opt -O2 --target=assembly
void act(void);

// CHECK: in_memory:
// CHECK: cmpb $97, (%rdi)
// CHECK-NEXT: j{{n?e}}
void in_memory(char *text) {
    if (*text == 'a') act();
}

// CHECK: one_bit:
// CHECK: btq %rsi, %rdi
void one_bit(unsigned long set, int member) {
    if (set >> member & 1) act();
}

// CHECK: release:
// CHECK: addl $-1, (%rdi)
// CHECK-NEXT: j{{n?e}}
void release(int *references) {
    if (--*references == 0) act();
}

// CHECK: truth:
// CHECK: xorl %eax, %eax
// CHECK-NEXT: cmpl
// CHECK-NEXT: setl %al
int truth(int a, int b) { return a < b; }

// CHECK: three_ways:
// CHECK: cmpl
// CHECK-NOT: cmpl
int three_ways(int a, int b) { return (a > b) - (a < b); }

// Equality has to rule out a NaN, which sets the zero flag too.
// CHECK: equal:
// CHECK: ucomisd
// CHECK: jp
void equal(double a, double b) {
    if (a == b) act();
}
