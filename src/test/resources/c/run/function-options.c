// The optimize attribute withdraws assumptions from one function.
#include <limits.h>
#include <stdio.h>

__attribute__((noinline, optimize("wrapv"))) int grows(int x) { return x + 1 > x; }

__attribute__((noinline, optimize("O2,-fno-strict-aliasing"))) int overwritten(int *number, float *real) {
    *number = 1;
    *real = 0;
    return *number;
}

int main(void) {
    int shared;
    printf("%d %d\n", grows(INT_MAX), overwritten(&shared, (float *) &shared));
    return 0;
}
