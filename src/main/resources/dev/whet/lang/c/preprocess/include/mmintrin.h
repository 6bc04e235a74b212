/* MMX. Its vectors of 8 bytes are computed in the lower half of an SSE register, so the x87 unit is never disturbed. */
#ifndef _MMINTRIN_H_INCLUDED
#define _MMINTRIN_H_INCLUDED

#define __SSE_INLINE static __inline__ __attribute__((__always_inline__))

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef char __v8qi __attribute__((__vector_size__(8)));
typedef short __v4hi __attribute__((__vector_size__(8)));
typedef int __v2si __attribute__((__vector_size__(8)));
typedef float __v2sf __attribute__((__vector_size__(8)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef signed char __v16qs __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef unsigned __v4su __attribute__((__vector_size__(16)));
typedef long long __v2di __attribute__((__vector_size__(16)));
typedef unsigned long long __v2du __attribute__((__vector_size__(16)));
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef double __v2df __attribute__((__vector_size__(16)));

__SSE_INLINE __v2di __mmx_widen(__m64 __a) { return (__v2di) {(long long) __a, 0}; }
__SSE_INLINE __m64 __mmx_narrow(__v2di __a) { return (__m64) __a[0]; }

#define __MMX_OPERATOR(name, lanes, operator) \
    __SSE_INLINE __m64 name(__m64 __a, __m64 __b) { \
        return __mmx_narrow((__v2di) ((lanes) __mmx_widen(__a) operator (lanes) __mmx_widen(__b))); \
    }
#define __MMX_BUILTIN(name, lanes, builtin) \
    __SSE_INLINE __m64 name(__m64 __a, __m64 __b) { \
        return __mmx_narrow((__v2di) builtin((lanes) __mmx_widen(__a), (lanes) __mmx_widen(__b))); \
    }

/* Arithmetic, logic and comparisons. */
__MMX_OPERATOR(_mm_add_pi8, __v16qs, +)
__MMX_OPERATOR(_mm_add_pi16, __v8hi, +)
__MMX_OPERATOR(_mm_add_pi32, __v4si, +)
__MMX_OPERATOR(_mm_sub_pi8, __v16qs, -)
__MMX_OPERATOR(_mm_sub_pi16, __v8hi, -)
__MMX_OPERATOR(_mm_sub_pi32, __v4si, -)
__MMX_OPERATOR(_mm_cmpeq_pi8, __v16qs, ==)
__MMX_OPERATOR(_mm_cmpeq_pi16, __v8hi, ==)
__MMX_OPERATOR(_mm_cmpeq_pi32, __v4si, ==)
__MMX_OPERATOR(_mm_cmpgt_pi8, __v16qs, >)
__MMX_OPERATOR(_mm_cmpgt_pi16, __v8hi, >)
__MMX_OPERATOR(_mm_cmpgt_pi32, __v4si, >)
__MMX_OPERATOR(_mm_add_si64, __v2du, +)
__MMX_OPERATOR(_mm_sub_si64, __v2du, -)
__MMX_OPERATOR(_mm_mullo_pi16, __v8hu, *)
__MMX_BUILTIN(_mm_adds_pi8, __v2di, __builtin_sse_paddsb)
__MMX_BUILTIN(_mm_adds_pi16, __v2di, __builtin_sse_paddsw)
__MMX_BUILTIN(_mm_adds_pu8, __v2di, __builtin_sse_paddusb)
__MMX_BUILTIN(_mm_adds_pu16, __v2di, __builtin_sse_paddusw)
__MMX_BUILTIN(_mm_subs_pi8, __v2di, __builtin_sse_psubsb)
__MMX_BUILTIN(_mm_subs_pi16, __v2di, __builtin_sse_psubsw)
__MMX_BUILTIN(_mm_subs_pu8, __v2di, __builtin_sse_psubusb)
__MMX_BUILTIN(_mm_subs_pu16, __v2di, __builtin_sse_psubusw)
__MMX_BUILTIN(_mm_madd_pi16, __v2di, __builtin_sse_pmaddwd)
__MMX_BUILTIN(_mm_mulhi_pi16, __v2di, __builtin_sse_pmulhw)
__SSE_INLINE __m64 _mm_and_si64(__m64 __a, __m64 __b) { return __a & __b; }
__SSE_INLINE __m64 _mm_andnot_si64(__m64 __a, __m64 __b) { return ~__a & __b; }
__SSE_INLINE __m64 _mm_or_si64(__m64 __a, __m64 __b) { return __a | __b; }
__SSE_INLINE __m64 _mm_xor_si64(__m64 __a, __m64 __b) { return __a ^ __b; }

/* Shifts. */
__MMX_BUILTIN(_mm_sll_pi16, __v2di, __builtin_sse_psllw)
__MMX_BUILTIN(_mm_sll_pi32, __v2di, __builtin_sse_pslld)
__MMX_BUILTIN(_mm_sll_si64, __v2di, __builtin_sse_psllq)
__MMX_BUILTIN(_mm_srl_pi16, __v2di, __builtin_sse_psrlw)
__MMX_BUILTIN(_mm_srl_pi32, __v2di, __builtin_sse_psrld)
__MMX_BUILTIN(_mm_srl_si64, __v2di, __builtin_sse_psrlq)
__MMX_BUILTIN(_mm_sra_pi16, __v2di, __builtin_sse_psraw)
__MMX_BUILTIN(_mm_sra_pi32, __v2di, __builtin_sse_psrad)
__SSE_INLINE __m64 _mm_slli_pi16(__m64 __a, int __n) { return _mm_sll_pi16(__a, (__m64) {__n, 0}); }
__SSE_INLINE __m64 _mm_slli_pi32(__m64 __a, int __n) { return _mm_sll_pi32(__a, (__m64) {__n, 0}); }
__SSE_INLINE __m64 _mm_slli_si64(__m64 __a, int __n) { return _mm_sll_si64(__a, (__m64) {__n, 0}); }
__SSE_INLINE __m64 _mm_srli_pi16(__m64 __a, int __n) { return _mm_srl_pi16(__a, (__m64) {__n, 0}); }
__SSE_INLINE __m64 _mm_srli_pi32(__m64 __a, int __n) { return _mm_srl_pi32(__a, (__m64) {__n, 0}); }
__SSE_INLINE __m64 _mm_srli_si64(__m64 __a, int __n) { return _mm_srl_si64(__a, (__m64) {__n, 0}); }
__SSE_INLINE __m64 _mm_srai_pi16(__m64 __a, int __n) { return _mm_sra_pi16(__a, (__m64) {__n, 0}); }
__SSE_INLINE __m64 _mm_srai_pi32(__m64 __a, int __n) { return _mm_sra_pi32(__a, (__m64) {__n, 0}); }

/* Packing and unpacking. */
__SSE_INLINE __m64 _mm_packs_pi16(__m64 __a, __m64 __b) {
    __v2di __both = {(long long) __a, (long long) __b};
    return __mmx_narrow(__builtin_sse_packsswb(__both, __both));
}
__SSE_INLINE __m64 _mm_packs_pi32(__m64 __a, __m64 __b) {
    __v2di __both = {(long long) __a, (long long) __b};
    return __mmx_narrow(__builtin_sse_packssdw(__both, __both));
}
__SSE_INLINE __m64 _mm_packs_pu16(__m64 __a, __m64 __b) {
    __v2di __both = {(long long) __a, (long long) __b};
    return __mmx_narrow(__builtin_sse_packuswb(__both, __both));
}
__SSE_INLINE __m64 _mm_unpacklo_pi8(__m64 __a, __m64 __b) {
    return (__m64) __builtin_shufflevector((__v8qi) __a, (__v8qi) __b, 0, 8, 1, 9, 2, 10, 3, 11);
}
__SSE_INLINE __m64 _mm_unpacklo_pi16(__m64 __a, __m64 __b) {
    return (__m64) __builtin_shufflevector((__v4hi) __a, (__v4hi) __b, 0, 4, 1, 5);
}
__SSE_INLINE __m64 _mm_unpacklo_pi32(__m64 __a, __m64 __b) {
    return (__m64) __builtin_shufflevector((__v2si) __a, (__v2si) __b, 0, 2);
}
__SSE_INLINE __m64 _mm_unpackhi_pi8(__m64 __a, __m64 __b) {
    return (__m64) __builtin_shufflevector((__v8qi) __a, (__v8qi) __b, 4, 12, 5, 13, 6, 14, 7, 15);
}
__SSE_INLINE __m64 _mm_unpackhi_pi16(__m64 __a, __m64 __b) {
    return (__m64) __builtin_shufflevector((__v4hi) __a, (__v4hi) __b, 2, 6, 3, 7);
}
__SSE_INLINE __m64 _mm_unpackhi_pi32(__m64 __a, __m64 __b) {
    return (__m64) __builtin_shufflevector((__v2si) __a, (__v2si) __b, 1, 3);
}

/* Making vectors, and moving integers. */
__SSE_INLINE void _mm_empty(void) { }
__SSE_INLINE __m64 _mm_setzero_si64(void) { return (__m64) {0, 0}; }
__SSE_INLINE __m64 _mm_set_pi8(char __e7, char __e6, char __e5, char __e4, char __e3, char __e2, char __e1,
        char __e0) {
    return (__m64) (__v8qi) {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__SSE_INLINE __m64 _mm_setr_pi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5, char __e6,
        char __e7) {
    return (__m64) (__v8qi) {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__SSE_INLINE __m64 _mm_set1_pi8(char __x) { return (__m64) (__v8qi) {__x, __x, __x, __x, __x, __x, __x, __x}; }
__SSE_INLINE __m64 _mm_set_pi16(short __e3, short __e2, short __e1, short __e0) {
    return (__m64) (__v4hi) {__e0, __e1, __e2, __e3};
}
__SSE_INLINE __m64 _mm_setr_pi16(short __e0, short __e1, short __e2, short __e3) {
    return (__m64) (__v4hi) {__e0, __e1, __e2, __e3};
}
__SSE_INLINE __m64 _mm_set1_pi16(short __x) { return (__m64) (__v4hi) {__x, __x, __x, __x}; }
__SSE_INLINE __m64 _mm_set_pi32(int __e1, int __e0) { return (__m64) (__v2si) {__e0, __e1}; }
__SSE_INLINE __m64 _mm_setr_pi32(int __e0, int __e1) { return (__m64) (__v2si) {__e0, __e1}; }
__SSE_INLINE __m64 _mm_set1_pi32(int __x) { return (__m64) (__v2si) {__x, __x}; }
__SSE_INLINE __m64 _mm_cvtsi32_si64(int __x) { return (__m64) {__x, 0}; }
__SSE_INLINE int _mm_cvtsi64_si32(__m64 __a) { return __a[0]; }
__SSE_INLINE __m64 _mm_cvtsi64_m64(long long __x) { return (__m64) __x; }
__SSE_INLINE long long _mm_cvtm64_si64(__m64 __a) { return (long long) __a; }

/* Older names. */
#define _mm_cvtsi64x_si64 _mm_cvtsi64_m64
#define _mm_set_pi64x _mm_cvtsi64_m64
#define _mm_cvtsi64_si64x _mm_cvtm64_si64
#define _m_empty _mm_empty
#define _m_from_int _mm_cvtsi32_si64
#define _m_to_int _mm_cvtsi64_si32
#define _m_from_int64 _mm_cvtsi64_m64
#define _m_to_int64 _mm_cvtm64_si64
#define _m_packsswb _mm_packs_pi16
#define _m_packssdw _mm_packs_pi32
#define _m_packuswb _mm_packs_pu16
#define _m_pmullw _mm_mullo_pi16
#define _m_pand _mm_and_si64
#define _m_pandn _mm_andnot_si64
#define _m_por _mm_or_si64
#define _m_pxor _mm_xor_si64
#define _m_paddb _mm_add_pi8
#define _m_paddw _mm_add_pi16
#define _m_paddd _mm_add_pi32
#define _m_psubb _mm_sub_pi8
#define _m_psubw _mm_sub_pi16
#define _m_psubd _mm_sub_pi32
#define _m_pcmpeqb _mm_cmpeq_pi8
#define _m_pcmpeqw _mm_cmpeq_pi16
#define _m_pcmpeqd _mm_cmpeq_pi32
#define _m_pcmpgtb _mm_cmpgt_pi8
#define _m_pcmpgtw _mm_cmpgt_pi16
#define _m_pcmpgtd _mm_cmpgt_pi32
#define _m_punpcklbw _mm_unpacklo_pi8
#define _m_punpcklwd _mm_unpacklo_pi16
#define _m_punpckldq _mm_unpacklo_pi32
#define _m_punpckhbw _mm_unpackhi_pi8
#define _m_punpckhwd _mm_unpackhi_pi16
#define _m_punpckhdq _mm_unpackhi_pi32
#define _m_paddsb _mm_adds_pi8
#define _m_paddsw _mm_adds_pi16
#define _m_paddusb _mm_adds_pu8
#define _m_paddusw _mm_adds_pu16
#define _m_psubsb _mm_subs_pi8
#define _m_psubsw _mm_subs_pi16
#define _m_psubusb _mm_subs_pu8
#define _m_psubusw _mm_subs_pu16
#define _m_pmaddwd _mm_madd_pi16
#define _m_pmulhw _mm_mulhi_pi16
#define _m_psllw _mm_sll_pi16
#define _m_psllwi _mm_slli_pi16
#define _m_pslld _mm_sll_pi32
#define _m_pslldi _mm_slli_pi32
#define _m_psllq _mm_sll_si64
#define _m_psllqi _mm_slli_si64
#define _m_psrlw _mm_srl_pi16
#define _m_psrlwi _mm_srli_pi16
#define _m_psrld _mm_srl_pi32
#define _m_psrldi _mm_srli_pi32
#define _m_psrlq _mm_srl_si64
#define _m_psrlqi _mm_srli_si64
#define _m_psraw _mm_sra_pi16
#define _m_psrawi _mm_srai_pi16
#define _m_psrad _mm_sra_pi32
#define _m_psradi _mm_srai_pi32

#endif
