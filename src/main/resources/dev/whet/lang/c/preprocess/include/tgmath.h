/* Type-generic mathematics (C17 7.25). It selects by _Generic, which expands to far less than glibc's version. */
#ifndef __WHET_TGMATH_H
#define __WHET_TGMATH_H

#include <complex.h>
#include <math.h>

/* A value of the type that an argument selects: an integer counts as double. Never evaluated. */
#define __whet_kind(x) _Generic((x), float: 0.0f, float _Complex: (x), default: (x) + 0.0)
#define __whet_kind2(x, y) (__whet_kind(x) + __whet_kind(y))

#define __whet_real(kind, name) _Generic(kind, float: name##f, double: name, long double: name##l)
#define __whet_either(kind, name)                                       \
    _Generic(kind, float: name##f, double: name, long double: name##l,  \
             float _Complex: c##name##f, double _Complex: c##name, long double _Complex: c##name##l)
#define __whet_complex(x, name) __whet_real(__real__ __whet_kind(x), name)

#define acos(x) __whet_either(__whet_kind(x), acos)(x)
#define acosh(x) __whet_either(__whet_kind(x), acosh)(x)
#define asin(x) __whet_either(__whet_kind(x), asin)(x)
#define asinh(x) __whet_either(__whet_kind(x), asinh)(x)
#define atan(x) __whet_either(__whet_kind(x), atan)(x)
#define atanh(x) __whet_either(__whet_kind(x), atanh)(x)
#define cos(x) __whet_either(__whet_kind(x), cos)(x)
#define cosh(x) __whet_either(__whet_kind(x), cosh)(x)
#define exp(x) __whet_either(__whet_kind(x), exp)(x)
#define log(x) __whet_either(__whet_kind(x), log)(x)
#define sin(x) __whet_either(__whet_kind(x), sin)(x)
#define sinh(x) __whet_either(__whet_kind(x), sinh)(x)
#define sqrt(x) __whet_either(__whet_kind(x), sqrt)(x)
#define tan(x) __whet_either(__whet_kind(x), tan)(x)
#define tanh(x) __whet_either(__whet_kind(x), tanh)(x)
#define pow(x, y) __whet_either(__whet_kind2(x, y), pow)(x, y)
#define fabs(x)                                                             \
    _Generic(__whet_kind(x), float: fabsf, double: fabs, long double: fabsl, \
             float _Complex: cabsf, double _Complex: cabs, long double _Complex: cabsl)(x)

#define cbrt(x) __whet_real(__whet_kind(x), cbrt)(x)
#define ceil(x) __whet_real(__whet_kind(x), ceil)(x)
#define erf(x) __whet_real(__whet_kind(x), erf)(x)
#define erfc(x) __whet_real(__whet_kind(x), erfc)(x)
#define exp2(x) __whet_real(__whet_kind(x), exp2)(x)
#define expm1(x) __whet_real(__whet_kind(x), expm1)(x)
#define floor(x) __whet_real(__whet_kind(x), floor)(x)
#define ilogb(x) __whet_real(__whet_kind(x), ilogb)(x)
#define lgamma(x) __whet_real(__whet_kind(x), lgamma)(x)
#define llrint(x) __whet_real(__whet_kind(x), llrint)(x)
#define llround(x) __whet_real(__whet_kind(x), llround)(x)
#define log10(x) __whet_real(__whet_kind(x), log10)(x)
#define log1p(x) __whet_real(__whet_kind(x), log1p)(x)
#define log2(x) __whet_real(__whet_kind(x), log2)(x)
#define logb(x) __whet_real(__whet_kind(x), logb)(x)
#define lrint(x) __whet_real(__whet_kind(x), lrint)(x)
#define lround(x) __whet_real(__whet_kind(x), lround)(x)
#define nearbyint(x) __whet_real(__whet_kind(x), nearbyint)(x)
#define rint(x) __whet_real(__whet_kind(x), rint)(x)
#define round(x) __whet_real(__whet_kind(x), round)(x)
#define tgamma(x) __whet_real(__whet_kind(x), tgamma)(x)
#define trunc(x) __whet_real(__whet_kind(x), trunc)(x)
#define frexp(x, y) __whet_real(__whet_kind(x), frexp)(x, y)
#define ldexp(x, y) __whet_real(__whet_kind(x), ldexp)(x, y)
#define nexttoward(x, y) __whet_real(__whet_kind(x), nexttoward)(x, y)
#define scalbln(x, y) __whet_real(__whet_kind(x), scalbln)(x, y)
#define scalbn(x, y) __whet_real(__whet_kind(x), scalbn)(x, y)
#define atan2(x, y) __whet_real(__whet_kind2(x, y), atan2)(x, y)
#define copysign(x, y) __whet_real(__whet_kind2(x, y), copysign)(x, y)
#define fdim(x, y) __whet_real(__whet_kind2(x, y), fdim)(x, y)
#define fmax(x, y) __whet_real(__whet_kind2(x, y), fmax)(x, y)
#define fmin(x, y) __whet_real(__whet_kind2(x, y), fmin)(x, y)
#define fmod(x, y) __whet_real(__whet_kind2(x, y), fmod)(x, y)
#define hypot(x, y) __whet_real(__whet_kind2(x, y), hypot)(x, y)
#define nextafter(x, y) __whet_real(__whet_kind2(x, y), nextafter)(x, y)
#define remainder(x, y) __whet_real(__whet_kind2(x, y), remainder)(x, y)
#define remquo(x, y, quotient) __whet_real(__whet_kind2(x, y), remquo)(x, y, quotient)
#define fma(x, y, z) __whet_real(__whet_kind2(x, y) + __whet_kind(z), fma)(x, y, z)

#define carg(x) __whet_complex(x, carg)(x)
#define cimag(x) __whet_complex(x, cimag)(x)
#define conj(x) __whet_complex(x, conj)(x)
#define cproj(x) __whet_complex(x, cproj)(x)
#define creal(x) __whet_complex(x, creal)(x)

#endif
