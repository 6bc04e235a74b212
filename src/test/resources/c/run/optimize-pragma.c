// A file can ask for loose aliasing for itself.
#pragma GCC optimize("no-strict-aliasing")
#include <stdio.h>

static int punned(int *whole, float *real) {
    *whole = 1;
    *real = 0;
    return *whole;
}

int (*volatile call)(int *, float *) = punned;

int main(void) {
    int cell;
    printf("%d\n", call(&cell, (float *)&cell));
}
