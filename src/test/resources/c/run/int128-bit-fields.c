// As in gcc, arithmetic on an unsigned bit-field of a 128-bit type wraps at the field's width.
#include <stdio.h>

struct { unsigned __int128 a : 100, b : 65, c : 127, d : 64, e : 40; __int128 f : 110; } s = {-1, -1, -1, -1, -1, -9};

static void show(unsigned __int128 value) {
    printf("%lx %lx\n", (unsigned long) (value >> 64), (unsigned long) value);
}

#define ALL(x) \
    show(x + 1); show(x * x); show(~x); show(-x); show(x << 8 >> 8); show(x == -1); show(-5L / x); show(x + 2UL); \
    show(x + s.b); show((unsigned __int128) x + 1); show((s.f ? -1 : x) + 2);

int main(void) {
    ALL(s.a)
    ALL(s.b)
    ALL(s.c)
    ALL(s.d)
    ALL(s.e)
    show(s.f < s.a);
    s.a = 1000;
    long x = -12345;
    x %= s.a;
    show(x);
    s.c /= -1;
    show(s.c);
}
