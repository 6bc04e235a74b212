// Each built-in gives the same answer when folded and when run.
#include <limits.h>
#include <stdio.h>
#include <tgmath.h>

struct record { char c; struct { int list[4]; } inner[2]; };

#define BITS(x) __builtin_clz(x), __builtin_ctzl(x), __builtin_popcountll(x), __builtin_parity(x), \
    __builtin_ffs(x), __builtin_clrsb(x), __builtin_bswap16(x)
#define CLASS(x) __builtin_fpclassify(0, 1, 2, 3, 4, x), __builtin_isinf_sign(x), !!__builtin_signbit(x), \
    __builtin_isnormal(x), __builtin_isfinite(x), __builtin_islessgreater(x, 1), __builtin_isunordered(x, 1)
#define OVERFLOW(operation, type, a, b) { \
    type result; \
    int overflowed = __builtin_##operation##_overflow(a, b, &result); \
    printf("%d %lld\n", overflowed, (long long) result); \
}

static const int folded_bits[] = {BITS(-40)};
static const int folded_class[] = {CLASS(-1e-310)};

static void show(const int *list) {
    for (int i = 0; i < 7; i++) printf("%d ", list[i]);
    printf("\n");
}

int main(void) {
    volatile int bits = -40;
    volatile double values[] = {-1e-310, 0.0, 1, -__builtin_inf(), __builtin_nan("")};
    volatile float single = -0.0f;
    show(folded_bits);
    show((int[]){BITS(bits)});
    show(folded_class);
    for (int i = 0; i < 5; i++) show((int[]){CLASS(values[i])});
    show((int[]){CLASS(single)});
    show((int[]){CLASS((long double) values[0])});

    volatile int largest = INT_MAX;
    volatile unsigned long all = ULONG_MAX;
    OVERFLOW(add, int, largest, 1)
    OVERFLOW(add, unsigned, largest, 1)
    OVERFLOW(sub, int, -largest, 1)
    OVERFLOW(sub, int, -largest, 2)
    OVERFLOW(sub, unsigned long, 1, all)
    OVERFLOW(add, long, all, LONG_MIN)
    OVERFLOW(mul, signed char, bits, 3)
    OVERFLOW(mul, long, all, all)
    OVERFLOW(mul, unsigned long, bits, bits)
    OVERFLOW(smul, int, largest, 2)

    int index = 1;
    printf("%d %d\n", (int) __builtin_offsetof(struct record, inner[1].list[2]),
           (int) __builtin_offsetof(struct record, inner[index]));
    printf("%d %d %d %d %s\n", __builtin_types_compatible_p(const int, int), __builtin_types_compatible_p(int, long),
           __builtin_constant_p(2 * 3), __builtin_constant_p(bits), __builtin_choose_expr(0, 1.5, "second"));
    printf("%d %ld\n", (int) __builtin_strlen("four"), __builtin_expect(index++, 0));
    printf("%d %d %d %g\n", (int) sizeof sqrt(2.f), (int) sizeof pow(2.f, 2), (int) sizeof fabs(1.0L * I), sqrt(16));
    return 0;
}
