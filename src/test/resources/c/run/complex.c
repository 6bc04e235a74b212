// Complex arithmetic, with real operands kept real.
#include <complex.h>
#include <stdio.h>

static void show(double complex z) { printf("%g%+gi\n", __real__ z, __imag__ z); }
static float complex rotate(float complex z) { return z * I; }

int main(int argc, char **argv) {
    double complex a = 3 * argc + 4 * I, b = 1 - 2 * I;
    show(a + b);
    show(a * b);
    show(a / b);
    show(2 - a);
    show(-~a / 2);
    show(rotate(a));
    a *= a;
    __imag__ b = 5;
    b += 1;
    show(a);
    show(b);
    printf("%d %d %d %d\n", a == b, b != 2, (int)b, (_Bool)(b - 2));
}
