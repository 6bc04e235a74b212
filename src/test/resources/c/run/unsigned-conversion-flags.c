// A whole number that fits in 64 unsigned bits converts without FE_INVALID, on either side of 2^63.
#include <fenv.h>
#include <stdio.h>

static volatile double numbers[] = {0, 1, 12345, 0x1p62, 0x1p63, 0x1.8p63, 0x1.fffffep63};
static volatile unsigned long results[3];

int main(void) {
    for (int i = 0; i < 7; i++) {
        volatile float narrow = numbers[i];
        volatile long double wide = numbers[i];
        feclearexcept(FE_ALL_EXCEPT);
        results[0] = narrow;
        results[1] = numbers[i];
        results[2] = wide;
        int raised = fetestexcept(FE_INVALID);
        printf("%lx %lx %lx %d\n", results[0], results[1], results[2], raised);
    }
}
