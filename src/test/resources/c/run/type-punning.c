// Unions, character types, may_alias and memcpy all see what another type wrote.
#include <stdio.h>
#include <string.h>

union word {
    float real;
    unsigned bits;
    unsigned short halves[2];
    struct { short low, high; } parts;
};

typedef unsigned __attribute__((may_alias)) any_unsigned;

__attribute__((noinline)) static unsigned through_union(union word *w, int half) {
    w->real = 1.0f;
    w->halves[half] += 1;
    w->parts.low = 7;
    return w->bits;
}

__attribute__((noinline)) static float through_attribute(float *f, any_unsigned *u) {
    *f = 2.0f;
    *u ^= 0x80000000u;
    return *f;
}

__attribute__((noinline)) static int through_signedness(int *i, unsigned *u, unsigned char *byte) {
    *i = 1;
    *u += 2;
    byte[1] = 1;
    return *i;
}

int main(void) {
    union word w;
    float f;
    int i;
    printf("%x\n", through_union(&w, 1));
    printf("%g\n", through_attribute(&f, (any_unsigned *)&f));
    printf("%d\n", through_signedness(&i, (unsigned *)&i, (unsigned char *)&i));
    memcpy(&i, &f, sizeof i);
    printf("%x\n", i);
}
