// Every operation on 128-bit integers, on values around the edges of both halves.
// native only
#include <stdarg.h>
#include <stdio.h>

typedef unsigned __int128 u128;
typedef __int128 i128;

static unsigned long hash;

static void mix(u128 value) {
    hash = (hash * 1000003 + (unsigned long)value) * 1000033 + (unsigned long)(value >> 64);
}

// Only one register is left for `b`, so it goes on the stack and `last` takes that register.
__attribute__((noinline)) u128 crowded(int first, u128 a, long x, long y, u128 b, long last) {
    return first + a * 3 + x - y + b * 5 + last;
}

__attribute__((noinline)) u128 sum(int count, ...) {
    va_list list;
    va_start(list, count);
    u128 total = 0;
    while (count--) total = total * 7 + va_arg(list, u128);
    va_end(list);
    return total;
}

#define EACH_PAIR(name, expression) \
    hash = 0; \
    for (int i = 0; i < 36; i++) { \
        for (int j = 0; j < 36; j++) { \
            u128 a = values[i], b = values[j]; \
            i128 sa = a, sb = b; \
            mix(expression); \
        } \
    } \
    printf("%s %lx\n", name, hash)

int main(void) {
    static volatile unsigned long halves[] = {0, 1, 77, 0x7FFFFFFFFFFFFFFF, 0x8000000000000000, -1};
    u128 values[36];
    for (int i = 0; i < 36; i++) values[i] = (u128)halves[i / 6] << 64 | halves[i % 6];

    EACH_PAIR("add", (a + b) ^ (a - b) * 3 ^ -a);
    EACH_PAIR("bitwise", (a & b) + (a | ~b) * 5);
    EACH_PAIR("multiply", a * b);
    EACH_PAIR("widening", (u128)(unsigned long)a * (unsigned long)b ^ (u128)((i128)(long)a * (long)b) * 2);
    EACH_PAIR("divide", b ? a / b + a % b * 3 : 0);
    EACH_PAIR("signed divide", sb != 0 && sb != -1 ? (u128)(sa / sb) + (u128)(sa % sb) * 3 : 0);
    EACH_PAIR("shift", (a << j * 4 % 128) + (a >> (j * 7 + 1) % 128) * 3 + (u128)(sa >> j * 8 % 128) * 5);
    EACH_PAIR("constant shift", (a << 1) + (a << 64) + (a << 100) + (b >> 63) + (b >> 65) + (sa >> 64) + (sb >> 127));
    EACH_PAIR("compare", (a < b) + 2 * (a >= b) + 4 * (sa <= sb) + 8 * (sa > sb) + 16 * (a == b) + 32 * !a);
    EACH_PAIR("convert", (u128)((double)a / 4) + (u128)(i128)((float)sb / 4) + (u128)(i128)((long double)sa / 4));
    EACH_PAIR("arguments", crowded(i, a, 2, 3, b, j) + sum(4, a, b, b, a));
}
