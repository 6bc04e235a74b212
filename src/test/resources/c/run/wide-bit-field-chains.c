// The result of arithmetic on a wide bit-field keeps that width, signed or not, and through a comma.
#include <stdio.h>

struct { long s44 : 44; unsigned long u50 : 50, u40 : 40; } s = {5, 0x3ffffffffffff, 0xffffffffff};

int main(void) {
    unsigned long results[] = {
        (s.s44 + 1) + s.u50, -s.s44 * s.u50, ~s.s44 + s.u50, (s.s44 << 1) + s.u50, (s.s44 + s.u40) + s.u50,
        (s.u40 ? s.s44 : 1) + s.u50, (s.s44 - 6) == s.u50, (s.s44 + 1L) + s.u50, (long) (s.s44 + 1) + s.u50,
        ((void) 0, s.u40 + 0) + 1, (unsigned long) ((void) 0, s.u40 + 0) + 1, (s.s44 - 6) + s.u40,
    };
    for (unsigned i = 0; i < sizeof results / sizeof *results; i++) printf("%lx\n", results[i]);
    return 0;
}
