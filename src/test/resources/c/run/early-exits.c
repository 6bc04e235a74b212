// A path that returns without a frame still finds each operand where its instruction needs it.
// native only
#include <stdio.h>

#define APART __attribute__((noinline))

static void nothing(void) {}
static void (*volatile call)(void) = nothing;

APART int reads_rbx(int x) {
    int copy;
    __asm__("movl %%ebx, %0" : "=a"(copy) : "b"(x));
    if (copy > 3) return copy;
    call();
    return 0;
}

APART int writes_rbx(int x) {
    int sum;
    __asm__("leal 7(%1), %%ebx" : "=b"(sum) : "a"(x));
    if (sum > 3) return sum;
    call();
    return 0;
}

// The divisor arrives in rdx, which a division destroys before it reads the divisor.
APART int quotient(int early, int dividend, int divisor) {
    if (early > 0) return dividend / divisor;
    call();
    return divisor;
}

APART unsigned long rest(long early, unsigned long dividend, unsigned long divisor) {
    if (early > 0) return dividend % divisor;
    call();
    return dividend + divisor;
}

int main(void) {
    volatile int one = 1, seven = 7;
    printf("%d %d\n", reads_rbx(seven), writes_rbx(seven));
    printf("%d %lu\n", quotient(one, 100 * one, seven), rest(one, 100 * one, seven));
}
