#include <complex.h>
#include <stdio.h>

static _Complex int folded = (3 + 4i) * (1 - 2i);

__attribute__((noinline)) static _Complex long divide(_Complex long a, _Complex short b) { return a / b; }

int main(void) {
    _Complex char small = 100 + 100i;
    small += small;
    _Complex long quotient = divide(folded * 10, 1 - 2i);
    double complex converted = ~quotient;
    printf("%d %d %d %zu\n", __real__ folded, __imag__ folded, __imag__ small, sizeof small);
    printf("%g %g %g %d\n", creal(converted), cimag(converted), cimagf(conjf(converted)), quotient == 30 + 40i);
}
