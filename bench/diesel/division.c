#include <stdio.h>

static long collatz(long x) {
    long steps = 0;
    for (; x != 1; steps++) x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    return steps;
}

static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
}

int main(void) {
    long total = 0;
    for (long n = 1; n < 700000; n++) total += collatz(n) + gcd(n * n + 1000003, total);
    printf("%ld\n", total);
}
