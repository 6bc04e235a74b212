// A constant quotient is right even if the square of its divisor is out of range.
#include <complex.h>
#include <stdio.h>

static double complex large = CMPLX(1e200, 1e200) / CMPLX(1e200, 1e200);
static double complex small = CMPLX(1e-200, 1e-200) / CMPLX(2e-200, 0.0);
static float complex single = 4e30f / CMPLXF(0.0f, 2e30f);
static double complex unbounded = CMPLX(1.0, -1.0) / CMPLX(0.0, 0.0);

int main(void) {
    printf("%g %g\n", creal(large), cimag(large));
    printf("%g %g\n", creal(small), cimag(small));
    printf("%g %g\n", crealf(single), cimagf(single));
    printf("%g %g\n", creal(unbounded), cimag(unbounded));
}
