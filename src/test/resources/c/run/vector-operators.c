// Every operator on vectors of every kind of lane, each checked against the same operation on one lane at a time.
#include <stdio.h>
#include <string.h>

static unsigned long state = 1;
static int checks;

static long next(void) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (long) (state ^ state >> 29);
}

static void check(int holds, const char *type, const char *operation) {
    checks++;
    if (!holds) printf("%s: %s is wrong\n", type, operation);
}

#define LANES (int) (sizeof(V) / sizeof(T))
#define EACH(vector, lane) do { \
        __typeof__(vector) r = vector; \
        int same = 1; \
        for (int i = 0; i < LANES; i++) same &= r[i] == (__typeof__(r[0])) (lane); \
        check(same, __func__, #vector); \
    } while (0)
#define BINARY(op) EACH(a op b, a[i] op b[i])
#define COMPARE(op) EACH(a op b, -(a[i] op b[i]))

#define COMMON(lane, size) \
    typedef lane T; \
    typedef T V __attribute__((vector_size(size))); \
    V a, b; \
    for (int i = 0; i < LANES; i++) a[i] = next() >> (sizeof(T) < 8 ? 49 : 33), b[i] = (next() >> 49) | 1; \
    a[LANES / 2] = b[LANES / 2]; \
    __typeof__(a < b) m; \
    for (int i = 0; i < LANES; i++) m[i] = next(); \
    T s = b[0]; \
    BINARY(+); BINARY(-); BINARY(*); BINARY(/); \
    COMPARE(==); COMPARE(!=); COMPARE(<); COMPARE(>=); \
    EACH(-a, -a[i]); \
    EACH(s - a, s - a[i]); \
    EACH(__builtin_shuffle(a, m), a[m[i] & (LANES - 1)]); \
    EACH(__builtin_shuffle(a, b, m), (m[i] & LANES ? b : a)[m[i] & (LANES - 1)]); \
    typedef float F __attribute__((vector_size(4 * LANES))); \
    EACH(__builtin_convertvector(a, F), a[i]);

#define FLOATING(name, lane, size) static void name(void) { COMMON(lane, size) }
#define INTEGER(name, lane, size) static void name(void) { \
        COMMON(lane, size) \
        BINARY(%); BINARY(^); \
        EACH(~a & b, ~a[i] & b[i]); \
        EACH(a << 3, a[i] << 3); \
        EACH(a >> 5, a[i] >> 5); \
        EACH(a >> (s & 7), a[i] >> (s & 7)); \
        EACH(a << (b & 7), a[i] << (b[i] & 7)); \
        EACH(a / 7, a[i] / 7); \
    }

INTEGER(chars, signed char, 16)
INTEGER(unsigned_chars, unsigned char, 16)
INTEGER(shorts, short, 16)
INTEGER(unsigned_ints, unsigned, 16)
INTEGER(longs, long, 16)
INTEGER(unsigned_longs, unsigned long, 16)
INTEGER(few_shorts, unsigned short, 8)
INTEGER(many_ints, int, 32)
INTEGER(huge_integers, __int128, 32)
FLOATING(floats, float, 16)
FLOATING(many_doubles, double, 64)
FLOATING(long_doubles, long double, 32)

int main(void) {
    chars(), unsigned_chars(), shorts(), unsigned_ints(), longs(), unsigned_longs();
    few_shorts(), many_ints(), huge_integers(), floats(), many_doubles(), long_doubles();
    printf("%d checks\n", checks);
}
