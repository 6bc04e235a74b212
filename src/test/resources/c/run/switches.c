// Every way of lowering a switch, probed on both sides of each case.
#include <limits.h>
#include <stdio.h>

#define OPAQUE __attribute__((noinline))

OPAQUE long table_with_holes(long x) {
    switch ((int)x) {
    case -3: return 11;
    case -2: case 4: return 12;
    case 0: return x + 13;
    case 1: x ^= 5000; // falls through
    case 2: return x ^ 14;
    case 7: return 15;
    default: return 16;
    }
}

OPAQUE long bit_tests(long x) {
    switch ((unsigned char)x) {
    case ' ': case '\t': case '\n': case '\r': return 1;
    case '0' ... '9': case 'H': return 2;
    case 200: case 202: case 255: return 3;
    }
    return 0;
}

OPAQUE long sparse(long x) {
    switch (x) {
    case LONG_MIN: return 1;
    case LONG_MIN + 1: return 2;
    case -5000000000: return 3;
    case -70 ... -20: return 4;
    case 0: return 5;
    case 1000: return 6;
    case 0x100000000: return 7;
    case LONG_MAX: return 8;
    }
    return 9;
}

OPAQUE long across_the_sign(long x) {
    switch ((unsigned)x) {
    case 0x7FFFFFFB: return 1;
    case 0x7FFFFFFC: return x & 2;
    case 0x7FFFFFFD: return 3;
    case 0x7FFFFFFE: return 4;
    case 0x7FFFFFFF: return 5;
    case 0x80000000: return 6;
    case 0x80000001: return 7;
    case 0x80000002: return x & 8;
    case 0x80000003: return 9;
    case 0x80000004: return 10;
    case 0xFFFFFFFF: return 11;
    }
    return 0;
}

OPAQUE long no_default(long x) {
    switch (x & 7) {
    case 0: return x | 1;
    case 1: return x ^ 9;
    case 2: return ~x;
    case 3: return x / 3;
    case 4: case 5: return 17;
    case 6: return x >> 2;
    case 7: return 0;
    default: __builtin_unreachable();
    }
}

OPAQUE long covers_a_byte(long x) {
    switch ((unsigned char)x) {
    case 0 ... 127: return 1;
    case 128 ... 255: return 2;
    }
    return 3;
}

int main(void) {
    long (*functions[])(long) = {table_with_holes, bit_tests, sparse, across_the_sign, no_default, covers_a_byte};
    unsigned long centres[] = {0, 1000, -5000000000, 0x80000000, 0x100000000, LONG_MIN};
    for (int f = 0; f < 6; f++) {
        unsigned long hash = 0;
        for (int c = 0; c < 6; c++) {
            for (int offset = -300; offset <= 300; offset++) hash = hash * 1000003 + functions[f](centres[c] + offset);
        }
        printf("%d: %lx\n", f, hash);
    }
}
