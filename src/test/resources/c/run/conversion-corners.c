// The corners of C17 6.3 and Annex F. Each is computed twice: from constants, and at run time.
// native only: it changes the rounding mode.
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#define KNOWN(type, value) ((type)(value))
#define HIDDEN(type, value) ({ volatile type hidden = (value); hidden; })
#define REAL(e) printf(" %La", (long double)(e))
#define WHOLE(e) printf(" %llx", (unsigned long long)(e))
#define END() putchar('\n')
#define TWO(n) ((unsigned __int128)1 << (n))

// 6.3.1.4: one rounding, never two, on the way from a wide integer.
#define TO_REAL(V) \
    REAL((float)V(uint64_t, 0x8000008000000001)); REAL((double)V(uint64_t, 0x8000000000000401)); \
    REAL((float)V(int64_t, 0x4000004000000001)); REAL((float)V(uint64_t, UINT64_MAX)); \
    REAL((float)V(uint32_t, UINT32_MAX)); REAL((long double)V(uint64_t, UINT64_MAX)); \
    REAL((float)V(unsigned __int128, TWO(127) + TWO(103) + 1)); REAL((float)V(unsigned __int128, -1)); \
    REAL((double)V(__int128, -(__int128)(TWO(100) + TWO(47) + 1))); REAL((double)V(unsigned char, 200)); END()

// 6.3.1.2 and 6.3.1.4: truncation, and values above the signed range.
#define TO_WHOLE(V) \
    WHOLE((uint64_t)V(double, 0x1.fffffffffffffp63)); WHOLE((uint64_t)V(float, 0x1p63f)); \
    WHOLE((uint64_t)V(long double, 0x1.fffffffffffffffep63L)); WHOLE((uint32_t)V(double, 4294967295.9)); \
    WHOLE((unsigned)V(float, -0.9f)); WHOLE((int)V(long double, -2147483648.9L)); \
    WHOLE((unsigned short)V(long double, 65535.5L)); WHOLE((unsigned __int128)V(float, 0x1p127f) >> 64); \
    WHOLE((_Bool)V(float, 0.1f)); WHOLE((_Bool)V(double, -0.0)); WHOLE((_Bool)V(long double, NAN)); \
    WHOLE((_Bool)V(__int128, TWO(64))); WHOLE((_Bool)V(_Complex double, 2.0i)); END()

// 6.3.1.5 and 5.2.4.2.2: narrowing rounds once, and nothing is kept in a wider format.
#define NARROWING(V) \
    REAL((float)V(long double, 0x1.0000010000000002p0L)); REAL((float)V(double, 0x1p-150)); \
    REAL((float)V(double, 0x1.000001p-150)); REAL((float)V(double, DBL_MAX)); \
    REAL(V(float, 16777216) + 1 - 16777216); REAL(V(float, 1.00000005960464477539062500001f)); \
    REAL(V(double, 0x1p-1074) / 2); REAL(V(double, 0.1) * 10 - 1); REAL(V(double, 1e308) * 10 / 10); END()

// F.9.2: identities that hold for real numbers, but not for signed zeros or infinities.
#define ZEROS(V) \
    REAL(V(double, -0.0) + 0.0); REAL(0.0 - V(double, 0.0)); REAL(-V(float, 0)); REAL(V(double, -1) * 0); \
    REAL(-(V(double, 1) - V(double, 1))); REAL(V(double, 49) / 49); REAL(1 / V(long double, -0.0L)); \
    WHOLE(isnan(V(double, INFINITY) * 0) != 0); WHOLE(isnan(V(float, INFINITY) - INFINITY) != 0); \
    REAL(sqrt(V(double, -0.0))); REAL(fabs(V(double, -0.0))); REAL(copysign(1, V(double, -0.0))); \
    REAL(fmin(V(double, NAN), 1)); REAL(ceil(V(double, -0.5))); REAL(pow(V(double, -INFINITY), 0.5)); END()

// F.9.3: a NaN is unordered, in every format.
#define ORDER(V, type) \
    WHOLE(V(type, NAN) == NAN); WHOLE(V(type, NAN) != NAN); WHOLE(!(V(type, NAN) < 1)); WHOLE(V(type, NAN) >= 1); \
    WHOLE(!V(type, NAN)); WHOLE(V(type, NAN) ? 1 : 0); WHOLE(islessgreater(V(type, NAN), 1.0)); \
    REAL(V(type, -0.0) < 0 ? -1 : V(type, -0.0)); END()

// 6.3.1.1, 6.3.1.8 and 6.5.16.2: promotions, common types, and compound assignment.
#define PROMOTIONS(V) { \
    struct { unsigned narrow : 31, full : 32; int one : 1; _Bool flag : 1; } s = {V(int, 1), V(int, 1), V(int, -1)}; \
    signed char c = V(int, -128); unsigned char u = V(int, 200); _Bool b = V(int, 0); int i = V(int, 16777217); \
    WHOLE(s.narrow - 2 < 0); WHOLE(s.full - 2 < 0); WHOLE(s.one); WHOLE(s.flag = 2); WHOLE(s.narrow = -1); \
    WHOLE(V(long, -1) < 1u); WHOLE(V(long long, -1) < 1ul); WHOLE(~u); WHOLE(c /= -1); WHOLE(u /= -2); \
    WHOLE(--b); WHOLE(b += 0.5); WHOLE(i *= 1.0f); WHOLE(V(int, 1) ? -1 : 1u); WHOLE(V(int, -7) % 2); \
    WHOLE(sizeof(V(char, 1) << 1L)); WHOLE(V(int64_t, (1LL << 53) + 1) == 0x1p53); END(); }

// G.5.1: an infinite operand gives an infinite product, and a real operand stays real.
#define COMPLEX(V) \
    WHOLE(isinf(__real__(V(_Complex double, __builtin_complex((double)INFINITY, (double)NAN)) * (1 + 1.0i))) != 0); \
    REAL(__imag__(V(double, 2) * V(_Complex double, __builtin_complex((double)INFINITY, 1.0)))); \
    REAL(__imag__(V(double, 1) + V(_Complex double, __builtin_complex(1.0, -0.0)))); \
    REAL(__real__(V(_Complex double, 1e300 + 1e300i) / V(_Complex double, 1e300 + 1e300i))); END()

#define ALL(V) \
    TO_REAL(V); TO_WHOLE(V); NARROWING(V); ZEROS(V); ORDER(V, float); ORDER(V, double); ORDER(V, long double); \
    PROMOTIONS(V); COMPLEX(V)

// F.3: a conversion to an integer truncates in any rounding mode, and leaves the mode as it was.
static void in_another_mode(void) {
    volatile long double wide = 2.5L;
    volatile uint64_t zero = 0;
    fesetround(FE_UPWARD);
    WHOLE((int)wide); WHOLE((uint64_t)wide); WHOLE(fegetround() == FE_UPWARD);
    fesetround(FE_DOWNWARD);
    REAL((double)zero); REAL((float)zero); REAL((long double)zero);
    fesetround(FE_TONEAREST);
    END();
}

int main(void) {
    ALL(KNOWN);
    ALL(HIDDEN);
    in_another_mode();
}
