/* SSE, SSE2, and the scalar instructions that every x86-64 has. Whet has no intrinsics for later extensions. */
#ifndef _IMMINTRIN_H_INCLUDED
#define _IMMINTRIN_H_INCLUDED

#include <emmintrin.h>

/* Bits. */
__SSE_INLINE int __bsfd(int __x) { return __builtin_ctz(__x); }
__SSE_INLINE int __bsfq(long long __x) { return __builtin_ctzll(__x); }
__SSE_INLINE int __bsrd(int __x) { return __builtin_clz(__x) ^ 31; }
__SSE_INLINE int __bsrq(long long __x) { return __builtin_clzll(__x) ^ 63; }
__SSE_INLINE int __bswapd(int __x) { return __builtin_bswap32(__x); }
__SSE_INLINE long long __bswapq(long long __x) { return __builtin_bswap64(__x); }
__SSE_INLINE int __popcntd(unsigned __x) { return __builtin_popcount(__x); }
__SSE_INLINE long long __popcntq(unsigned long long __x) { return __builtin_popcountll(__x); }
__SSE_INLINE unsigned char __rolb(unsigned char __x, int __n) { return __x << (__n & 7) | __x >> (-__n & 7); }
__SSE_INLINE unsigned char __rorb(unsigned char __x, int __n) { return __x >> (__n & 7) | __x << (-__n & 7); }
__SSE_INLINE unsigned short __rolw(unsigned short __x, int __n) { return __x << (__n & 15) | __x >> (-__n & 15); }
__SSE_INLINE unsigned short __rorw(unsigned short __x, int __n) { return __x >> (__n & 15) | __x << (-__n & 15); }
__SSE_INLINE unsigned __rold(unsigned __x, int __n) { return __x << (__n & 31) | __x >> (-__n & 31); }
__SSE_INLINE unsigned __rord(unsigned __x, int __n) { return __x >> (__n & 31) | __x << (-__n & 31); }
__SSE_INLINE unsigned long long __rolq(unsigned long long __x, int __n) {
    return __x << (__n & 63) | __x >> (-__n & 63);
}
__SSE_INLINE unsigned long long __rorq(unsigned long long __x, int __n) {
    return __x >> (__n & 63) | __x << (-__n & 63);
}
#define _bit_scan_forward(...) __bsfd(__VA_ARGS__)
#define _bit_scan_reverse(...) __bsrd(__VA_ARGS__)
#define _bswap(...) __bswapd(__VA_ARGS__)
#define _bswap64(...) __bswapq(__VA_ARGS__)
#define _popcnt32(...) __popcntd(__VA_ARGS__)
#define _popcnt64(...) __popcntq(__VA_ARGS__)
#define _rotwl(...) __rolw(__VA_ARGS__)
#define _rotwr(...) __rorw(__VA_ARGS__)
#define _rotl(...) __rold(__VA_ARGS__)
#define _rotr(...) __rord(__VA_ARGS__)
#define _lrotl(...) __rolq(__VA_ARGS__)
#define _lrotr(...) __rorq(__VA_ARGS__)

/* Arithmetic with carries. */
__SSE_INLINE unsigned char _addcarry_u32(unsigned char __carry, unsigned __a, unsigned __b, unsigned *__out) {
    int __first = __builtin_add_overflow(__a, __b, &__a);
    return __first | __builtin_add_overflow(__a, (unsigned) (__carry != 0), __out);
}
__SSE_INLINE unsigned char _addcarry_u64(unsigned char __carry, unsigned long long __a, unsigned long long __b,
        unsigned long long *__out) {
    int __first = __builtin_add_overflow(__a, __b, &__a);
    return __first | __builtin_add_overflow(__a, (unsigned long long) (__carry != 0), __out);
}
__SSE_INLINE unsigned char _subborrow_u32(unsigned char __carry, unsigned __a, unsigned __b, unsigned *__out) {
    int __first = __builtin_sub_overflow(__a, __b, &__a);
    return __first | __builtin_sub_overflow(__a, (unsigned) (__carry != 0), __out);
}
__SSE_INLINE unsigned char _subborrow_u64(unsigned char __carry, unsigned long long __a, unsigned long long __b,
        unsigned long long *__out) {
    int __first = __builtin_sub_overflow(__a, __b, &__a);
    return __first | __builtin_sub_overflow(__a, (unsigned long long) (__carry != 0), __out);
}

/* The processor. */
__SSE_INLINE unsigned long long __rdtsc(void) { return __builtin_ia32_rdtsc(); }
__SSE_INLINE unsigned long long __rdtscp(unsigned *__id) {
    unsigned __low, __high;
    __asm__ __volatile__("rdtscp" : "=a"(__low), "=d"(__high), "=c"(*__id));
    return (unsigned long long) __high << 32 | __low;
}
__SSE_INLINE unsigned long long _xgetbv(unsigned __index) {
    unsigned __low, __high;
    __asm__ __volatile__("xgetbv" : "=a"(__low), "=d"(__high) : "c"(__index));
    return (unsigned long long) __high << 32 | __low;
}
#define _rdtsc() __rdtsc()
#define _rdtscp(id) __rdtscp(id)
#define __pause() _mm_pause()

#endif
