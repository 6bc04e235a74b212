#include <stdio.h>

static long fibonacci(long n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static long takeuchi(long x, long y, long z) {
    if (y >= x) return z;
    return takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y));
}

int main(void) {
    printf("%ld\n", fibonacci(39));
    printf("%ld\n", takeuchi(33, 22, 11));
}
