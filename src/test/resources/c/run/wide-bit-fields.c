// As in gcc, arithmetic on an unsigned bit-field of 33 to 63 bits wraps at the field's width.
#include <stdio.h>

struct fields { unsigned long a : 40, b : 36; long c : 44; } s = {0xffffffffff, 0xfffffffff, -2};

int main(void) {
    unsigned long results[] = {
        s.a + 1, s.a + 1L, s.a + s.b, s.b * s.b, s.a << 8, (s.a << 8) >> 8, ~s.b, -s.b, s.a / -1, s.a == -1,
        s.a + s.c, (unsigned long) s.a + 1, (unsigned long) (s.a + 0) + 1, 1 << (s.b & 3), (s.c ? -1 : s.b) + 2,
    };
    for (unsigned i = 0; i < sizeof results / sizeof *results; i++) printf("%lx\n", results[i]);
    s.a /= -1;
    printf("%lx\n", (unsigned long) s.a);
    return 0;
}
