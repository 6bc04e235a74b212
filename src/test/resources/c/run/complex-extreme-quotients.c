// Constant quotients at the ends of the widest types' range, and with infinities.
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

static long double complex quotients[] = {
    CMPLXL(1e4000L, 1e4000L) / CMPLXL(1e4000L, 1e4000L),
    CMPLXL(1e-4000L, 3e-4000L) / CMPLXL(2e-4000L, 1e-4000L),
    CMPLXL(LDBL_MAX, LDBL_MAX) / CMPLXL(2, 2),
    CMPLXL(1e4000L, 1e-4000L) / CMPLXL(3, 0),
    LDBL_TRUE_MIN / CMPLXL(LDBL_TRUE_MIN, LDBL_TRUE_MIN),
    __builtin_complex(1e4000f128, 3e4000f128) / __builtin_complex(2e4000f128, 1e4000f128),
    CMPLXL(1, 2) / CMPLXL(INFINITY, 1),
    CMPLXL(INFINITY, 2) / CMPLXL(1, 1),
};

int main(void) {
    for (unsigned i = 0; i < sizeof quotients / sizeof *quotients; i++)
        printf("%La %La\n", creall(quotients[i]), cimagl(quotients[i]));
}
