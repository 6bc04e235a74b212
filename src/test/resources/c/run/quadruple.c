// native only
#define _GNU_SOURCE
#include <complex.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct boxed { _Float128 value; };

static const _Float128 folded[] = {1 / 3.0q, 0.1f128 * 3 - 1e-30q, __FLT128_DENORM_MIN__ * 2.5, -1e4932q, (__int128)1 << 100, 0.1L};

static void show(int count, ...) {
    va_list list;
    va_start(list, count);
    while (count-- > 0) {
        char text[64];
        strfromf128(text, sizeof text, "%a", va_arg(list, _Float128));
        printf("%s%c", text, count ? ' ' : '\n');
    }
    va_end(list);
}

__attribute__((noinline)) static struct boxed halve(struct boxed box) {
    box.value /= 2;
    return box;
}

int main(int count, char **) {
    __float128 one = count, third = one / 3, nan = strtof128("nan", NULL), next = third;
    show(6, folded[0], folded[1], folded[2], folded[3], folded[4], folded[5]);
    next++;
    show(9, third, -third, third * 3 - one, next, sqrtf128(one + 1), halve((struct boxed){third}).value, one + 0.1f,
         (_Float128)(-count * 1ul), __builtin_fabsq(-third));
    printf("%a %a %La %d %lu %d\n", (float)third, (double)third, (long double)third, (int)(third * -100),
           (unsigned long)(one * 1e19), (int)((__int128)(one * 0x1p100) >> 98));
    printf("%d%d%d%d%d%d ", third < one, third <= one, third > one, third >= one, third == folded[0], third != one);
    printf("%d%d%d%d%d%d ", nan < one, nan <= one, nan > one, nan >= one, nan == nan, nan != nan);
    printf("%d%d%d%d%d%d\n", !one, !(0 * -one), isnan(nan) != 0, isinf(one / 0), signbit(-third) != 0, isnormal(third));
    __typeof__(one * I) z = third + one * I;
    z = z * z / (z + 1);
    show(2, __real__ z, __imag__ z);
}
