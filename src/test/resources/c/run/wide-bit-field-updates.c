// A compound assignment with a wide bit-field gives what the operator and a plain assignment give.
#include <stdio.h>

struct { unsigned long a : 40, b : 36; long c : 44, d : 36; } s = {1000, 3, -7000, -7000};

#define SHOW(type, start, op, right) \
    { type x = start, y = start; x op##= right; y = y op right; printf(" %ld %ld", (long) x, (long) y); }
#define ALL(type, start) \
    SHOW(type, start, /, s.a) SHOW(type, start, %, s.a) SHOW(type, start, >>, s.b) SHOW(type, start, +, s.a) \
    SHOW(type, start, *, s.a) SHOW(type, start, /, s.c) puts("");

int main(void) {
    ALL(int, -12345)
    ALL(short, -12345)
    ALL(long, -12345)
    ALL(_Atomic int, -12345)
    printf("%ld %d %ld\n", (long) (s.c / s.a), s.c < s.a, (long) ((s.a ? s.c : s.a) / 2));
    s.c /= s.a;
    s.d /= s.a;
    printf("%ld %ld\n", (long) s.c, (long) s.d);
    s.a = -1;
    SHOW(_Bool, 1, +, s.a)
    puts("");
}
