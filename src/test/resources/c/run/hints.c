// native only
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

#ifdef __OPTIMIZE__
enum { OPTIMIZED = 1 };
#else
enum { OPTIMIZED = 0 };
#endif

void never_defined(void);

__attribute__((always_inline)) static inline int known(int n) {
    if (__builtin_constant_p(n) && n != 4) never_defined();
    return __builtin_constant_p(n + 1);
}

static _Atomic double level = 1.5;
static _Atomic struct pair { int a, b; } pair;
static atomic_int flag;

int main(int count, char **) {
    int calls = 0;
    static int fixed = __builtin_constant_p(count) ? -1 : 6;
    printf("%d %d %d %d", known(4) == OPTIMIZED, known(count), __builtin_constant_p(calls++), fixed);
    printf(" %d %d\n", __builtin_constant_p(1 / (count - 1)), calls);

    __builtin_prefetch(0);
    __builtin_prefetch(&fixed + count, 1, 0);
    __builtin_prefetch(&calls + calls++, 0, 2);
    float half = count + 1.5f;
    printf("%d %g %g %g\n", calls, floor(half), round(-half), floorf(half));

    double expected = 1.5;
    int swapped = atomic_compare_exchange_strong(&level, &expected, 2);
    atomic_store(&pair, ((struct pair){3, 4}));
    atomic_store_explicit(&flag, 5, memory_order_release);
    printf("%d %g %d %d\n", swapped, atomic_exchange(&level, 0.25), atomic_load(&pair).b, flag);
}
