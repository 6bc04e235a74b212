#include <fenv.h>
#include <stdio.h>

enum { SIDE = 512, PATIENCE = 1000 };

static long escape(double cr, double ci) {
    double zr = 0, zi = 0;
    long steps = 0;
    for (; steps < PATIENCE && zr * zr + zi * zi < 4; steps++) {
        double next = zr * zr - zi * zi + cr;
        zi = 2 * zr * zi + ci;
        zr = next;
    }
    return steps;
}

int main(void) {
    fesetround(FE_TOWARDZERO);
    long total = 0;
    for (long y = 0; y < SIDE; y++) {
        for (long x = 0; x < SIDE; x++) total += escape(x * 2.5 / SIDE - 2, y * 2.5 / SIDE - 1.25);
    }
    printf("%ld\n", total);
}
