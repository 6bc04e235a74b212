// A divisor is read from memory through a pointer that calls have forced out of its register.
#include <stdio.h>

static volatile int calls;

__attribute__((noinline)) static int next(void) {
    return ++calls;
}

__attribute__((noinline)) int divide_late(const int *divisors) {
    int a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
    for (int i = 0; i < 9; i++) {
        a += next();
        b += a, c += b, d += c, e += d, f += e, g += f, h += g;
    }
    return (a + b + c + d + e + f + g + h) / divisors[1];
}

int main(void) {
    static volatile int seven = 7;
    int divisors[2] = {1, seven};
    printf("%d\n", divide_late(divisors));
}
