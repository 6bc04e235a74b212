/* SSE: vectors of four floats. */
#ifndef _XMMINTRIN_H_INCLUDED
#define _XMMINTRIN_H_INCLUDED

#include <mm_malloc.h>
#include <mmintrin.h>

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef short __loose_short __attribute__((__may_alias__, __aligned__(1)));
typedef int __loose_int __attribute__((__may_alias__, __aligned__(1)));
typedef float __loose_float __attribute__((__may_alias__, __aligned__(1)));
typedef double __loose_double __attribute__((__may_alias__, __aligned__(1)));

#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))

/* Arithmetic and logic. */
__SSE_INLINE __m128 _mm_add_ps(__m128 __a, __m128 __b) { return __a + __b; }
__SSE_INLINE __m128 _mm_sub_ps(__m128 __a, __m128 __b) { return __a - __b; }
__SSE_INLINE __m128 _mm_mul_ps(__m128 __a, __m128 __b) { return __a * __b; }
__SSE_INLINE __m128 _mm_div_ps(__m128 __a, __m128 __b) { return __a / __b; }
__SSE_INLINE __m128 _mm_min_ps(__m128 __a, __m128 __b) { return __builtin_sse_min(__a, __b); }
__SSE_INLINE __m128 _mm_max_ps(__m128 __a, __m128 __b) { return __builtin_sse_max(__a, __b); }
__SSE_INLINE __m128 _mm_sqrt_ps(__m128 __a) { return __builtin_sse_sqrt(__a); }
__SSE_INLINE __m128 _mm_add_ss(__m128 __a, __m128 __b) { return __builtin_sse_addss(__a, __b); }
__SSE_INLINE __m128 _mm_sub_ss(__m128 __a, __m128 __b) { return __builtin_sse_subss(__a, __b); }
__SSE_INLINE __m128 _mm_mul_ss(__m128 __a, __m128 __b) { return __builtin_sse_mulss(__a, __b); }
__SSE_INLINE __m128 _mm_div_ss(__m128 __a, __m128 __b) { return __builtin_sse_divss(__a, __b); }
__SSE_INLINE __m128 _mm_min_ss(__m128 __a, __m128 __b) { return __builtin_sse_minss(__a, __b); }
__SSE_INLINE __m128 _mm_max_ss(__m128 __a, __m128 __b) { return __builtin_sse_maxss(__a, __b); }
__SSE_INLINE __m128 _mm_sqrt_ss(__m128 __a) { return __builtin_sse_sqrtss(__a, __a); }
__SSE_INLINE __m128 _mm_rcp_ss(__m128 __a) { return __builtin_sse_rcpss(__a, __a); }
__SSE_INLINE __m128 _mm_rsqrt_ss(__m128 __a) { return __builtin_sse_rsqrtss(__a, __a); }
__SSE_INLINE __m128 _mm_rcp_ps(__m128 __a) { return __builtin_sse_rcpps(__a); }
__SSE_INLINE __m128 _mm_rsqrt_ps(__m128 __a) { return __builtin_sse_rsqrtps(__a); }
__SSE_INLINE __m128 _mm_and_ps(__m128 __a, __m128 __b) { return (__m128) ((__v4si) __a & (__v4si) __b); }
__SSE_INLINE __m128 _mm_andnot_ps(__m128 __a, __m128 __b) { return (__m128) (~(__v4si) __a & (__v4si) __b); }
__SSE_INLINE __m128 _mm_or_ps(__m128 __a, __m128 __b) { return (__m128) ((__v4si) __a | (__v4si) __b); }
__SSE_INLINE __m128 _mm_xor_ps(__m128 __a, __m128 __b) { return (__m128) ((__v4si) __a ^ (__v4si) __b); }

/* Comparisons. Those that give an int are false of a NaN, except for "neq". */
__SSE_INLINE __m128 _mm_cmpeq_ps(__m128 __a, __m128 __b) { return __builtin_sse_cmpps(__a, __b, 0); }
__SSE_INLINE __m128 _mm_cmplt_ps(__m128 __a, __m128 __b) { return __builtin_sse_cmpps(__a, __b, 1); }
__SSE_INLINE __m128 _mm_cmple_ps(__m128 __a, __m128 __b) { return __builtin_sse_cmpps(__a, __b, 2); }
__SSE_INLINE __m128 _mm_cmpunord_ps(__m128 __a, __m128 __b) { return __builtin_sse_cmpps(__a, __b, 3); }
__SSE_INLINE __m128 _mm_cmpneq_ps(__m128 __a, __m128 __b) { return __builtin_sse_cmpps(__a, __b, 4); }
__SSE_INLINE __m128 _mm_cmpnlt_ps(__m128 __a, __m128 __b) { return __builtin_sse_cmpps(__a, __b, 5); }
__SSE_INLINE __m128 _mm_cmpnle_ps(__m128 __a, __m128 __b) { return __builtin_sse_cmpps(__a, __b, 6); }
__SSE_INLINE __m128 _mm_cmpord_ps(__m128 __a, __m128 __b) { return __builtin_sse_cmpps(__a, __b, 7); }
__SSE_INLINE __m128 _mm_cmpgt_ps(__m128 __a, __m128 __b) { return _mm_cmplt_ps(__b, __a); }
__SSE_INLINE __m128 _mm_cmpge_ps(__m128 __a, __m128 __b) { return _mm_cmple_ps(__b, __a); }
__SSE_INLINE __m128 _mm_cmpngt_ps(__m128 __a, __m128 __b) { return _mm_cmpnlt_ps(__b, __a); }
__SSE_INLINE __m128 _mm_cmpnge_ps(__m128 __a, __m128 __b) { return _mm_cmpnle_ps(__b, __a); }
__SSE_INLINE __m128 _mm_cmpeq_ss(__m128 __a, __m128 __b) { return __builtin_sse_cmpss(__a, __b, 0); }
__SSE_INLINE __m128 _mm_cmplt_ss(__m128 __a, __m128 __b) { return __builtin_sse_cmpss(__a, __b, 1); }
__SSE_INLINE __m128 _mm_cmple_ss(__m128 __a, __m128 __b) { return __builtin_sse_cmpss(__a, __b, 2); }
__SSE_INLINE __m128 _mm_cmpunord_ss(__m128 __a, __m128 __b) { return __builtin_sse_cmpss(__a, __b, 3); }
__SSE_INLINE __m128 _mm_cmpneq_ss(__m128 __a, __m128 __b) { return __builtin_sse_cmpss(__a, __b, 4); }
__SSE_INLINE __m128 _mm_cmpnlt_ss(__m128 __a, __m128 __b) { return __builtin_sse_cmpss(__a, __b, 5); }
__SSE_INLINE __m128 _mm_cmpnle_ss(__m128 __a, __m128 __b) { return __builtin_sse_cmpss(__a, __b, 6); }
__SSE_INLINE __m128 _mm_cmpord_ss(__m128 __a, __m128 __b) { return __builtin_sse_cmpss(__a, __b, 7); }
__SSE_INLINE __m128 _mm_move_ss(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 4, 1, 2, 3); }
__SSE_INLINE __m128 _mm_cmpgt_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmplt_ss(__b, __a)); }
__SSE_INLINE __m128 _mm_cmpge_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmple_ss(__b, __a)); }
__SSE_INLINE __m128 _mm_cmpngt_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmpnlt_ss(__b, __a)); }
__SSE_INLINE __m128 _mm_cmpnge_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmpnle_ss(__b, __a)); }
__SSE_INLINE int _mm_comieq_ss(__m128 __a, __m128 __b) { return __a[0] == __b[0]; }
__SSE_INLINE int _mm_comilt_ss(__m128 __a, __m128 __b) { return __a[0] < __b[0]; }
__SSE_INLINE int _mm_comile_ss(__m128 __a, __m128 __b) { return __a[0] <= __b[0]; }
__SSE_INLINE int _mm_comigt_ss(__m128 __a, __m128 __b) { return __a[0] > __b[0]; }
__SSE_INLINE int _mm_comige_ss(__m128 __a, __m128 __b) { return __a[0] >= __b[0]; }
__SSE_INLINE int _mm_comineq_ss(__m128 __a, __m128 __b) { return __a[0] != __b[0]; }
#define _mm_ucomieq_ss _mm_comieq_ss
#define _mm_ucomilt_ss _mm_comilt_ss
#define _mm_ucomile_ss _mm_comile_ss
#define _mm_ucomigt_ss _mm_comigt_ss
#define _mm_ucomige_ss _mm_comige_ss
#define _mm_ucomineq_ss _mm_comineq_ss
__SSE_INLINE int _mm_movemask_ps(__m128 __a) { return __builtin_sse_movmskps(__a); }

/* Making and rearranging vectors. */
__SSE_INLINE __m128 _mm_setzero_ps(void) { return (__m128) {0}; }
__SSE_INLINE __m128 _mm_set_ps(float __e3, float __e2, float __e1, float __e0) {
    return (__m128) {__e0, __e1, __e2, __e3};
}
__SSE_INLINE __m128 _mm_setr_ps(float __e0, float __e1, float __e2, float __e3) {
    return (__m128) {__e0, __e1, __e2, __e3};
}
__SSE_INLINE __m128 _mm_set1_ps(float __x) { return (__m128) {__x, __x, __x, __x}; }
__SSE_INLINE __m128 _mm_set_ss(float __x) { return (__m128) {__x}; }
#define _mm_undefined_ps _mm_setzero_ps
#define _mm_set_ps1 _mm_set1_ps
__SSE_INLINE __m128 _mm_unpacklo_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 0, 4, 1, 5); }
__SSE_INLINE __m128 _mm_unpackhi_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 2, 6, 3, 7); }
__SSE_INLINE __m128 _mm_shuffle_ps(__m128 __a, __m128 __b, int __n) {
    return __builtin_shuffle(__a, __b, (__v4si) {__n & 3, __n >> 2 & 3, 4 + (__n >> 4 & 3), 4 + (__n >> 6 & 3)});
}

/* Loads and stores. */
__SSE_INLINE __m128 _mm_load_ps(const float *__p) { return *(const __m128 *) __p; }
__SSE_INLINE __m128 _mm_loadu_ps(const float *__p) { return *(const __m128_u *) __p; }
__SSE_INLINE __m128 _mm_load_ss(const float *__p) { return (__m128) {*(const __loose_float *) __p}; }
__SSE_INLINE __m128 _mm_load1_ps(const float *__p) { return _mm_set1_ps(*(const __loose_float *) __p); }
__SSE_INLINE __m128 _mm_loadr_ps(const float *__p) {
    __m128 __a = _mm_load_ps(__p);
    return __builtin_shufflevector(__a, __a, 3, 2, 1, 0);
}
__SSE_INLINE void _mm_store_ps(float *__p, __m128 __a) { *(__m128 *) __p = __a; }
__SSE_INLINE void _mm_storeu_ps(float *__p, __m128 __a) { *(__m128_u *) __p = __a; }
__SSE_INLINE void _mm_store_ss(float *__p, __m128 __a) { *(__loose_float *) __p = __a[0]; }
__SSE_INLINE void _mm_store1_ps(float *__p, __m128 __a) { _mm_storeu_ps(__p, _mm_set1_ps(__a[0])); }
__SSE_INLINE void _mm_storer_ps(float *__p, __m128 __a) {
    _mm_store_ps(__p, __builtin_shufflevector(__a, __a, 3, 2, 1, 0));
}
__SSE_INLINE void _mm_stream_ps(float *__p, __m128 __a) {
    __asm__("movntps %1, %0" : "=m"(*(__m128 *) __p) : "x"(__a));
}
#define _mm_load_ps1 _mm_load1_ps
#define _mm_store_ps1 _mm_store1_ps
__SSE_INLINE __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p) {
    __v2df __halves = (__v2df) __a;
    __halves[0] = *(const __loose_double *) __p;
    return (__m128) __halves;
}
__SSE_INLINE __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p) {
    __v2df __halves = (__v2df) __a;
    __halves[1] = *(const __loose_double *) __p;
    return (__m128) __halves;
}
__SSE_INLINE void _mm_storel_pi(__m64 *__p, __m128 __a) { *(__loose_double *) __p = ((__v2df) __a)[0]; }
__SSE_INLINE void _mm_storeh_pi(__m64 *__p, __m128 __a) { *(__loose_double *) __p = ((__v2df) __a)[1]; }
__SSE_INLINE __m128 _mm_movehl_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 6, 7, 2, 3); }
__SSE_INLINE __m128 _mm_movelh_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 0, 1, 4, 5); }

/* Conversions. */
__SSE_INLINE float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
__SSE_INLINE int _mm_cvtss_si32(__m128 __a) { return __builtin_sse_cvtss2si(__a); }
__SSE_INLINE long long _mm_cvtss_si64(__m128 __a) { return __builtin_sse_cvtss2siq(__a); }
__SSE_INLINE int _mm_cvttss_si32(__m128 __a) { return __builtin_sse_cvttss2si(__a); }
__SSE_INLINE long long _mm_cvttss_si64(__m128 __a) { return __builtin_sse_cvttss2siq(__a); }
__SSE_INLINE __m128 _mm_cvtsi32_ss(__m128 __a, int __x) {
    __a[0] = (float) __x;
    return __a;
}
__SSE_INLINE __m128 _mm_cvtsi64_ss(__m128 __a, long long __x) {
    __a[0] = (float) __x;
    return __a;
}
#define _mm_cvtss_si64x _mm_cvtss_si64
#define _mm_cvttss_si64x _mm_cvttss_si64
#define _mm_cvtsi64x_ss _mm_cvtsi64_ss
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss

#define _MM_TRANSPOSE4_PS(row0, row1, row2, row3) \
    do { \
        __m128 __r0 = (row0), __r1 = (row1), __r2 = (row2), __r3 = (row3); \
        __m128 __low01 = _mm_unpacklo_ps(__r0, __r1), __low23 = _mm_unpacklo_ps(__r2, __r3); \
        __m128 __high01 = _mm_unpackhi_ps(__r0, __r1), __high23 = _mm_unpackhi_ps(__r2, __r3); \
        (row0) = _mm_movelh_ps(__low01, __low23); \
        (row1) = _mm_movehl_ps(__low23, __low01); \
        (row2) = _mm_movelh_ps(__high01, __high23); \
        (row3) = _mm_movehl_ps(__high23, __high01); \
    } while (0)

/* What SSE added to MMX. */
__MMX_BUILTIN(_mm_avg_pu8, __v2di, __builtin_sse_pavgb)
__MMX_BUILTIN(_mm_avg_pu16, __v2di, __builtin_sse_pavgw)
__MMX_BUILTIN(_mm_mulhi_pu16, __v2di, __builtin_sse_pmulhuw)
__MMX_BUILTIN(_mm_sad_pu8, __v2di, __builtin_sse_psadbw)
__MMX_BUILTIN(_mm_min_pi16, __v8hi, __builtin_sse_min)
__MMX_BUILTIN(_mm_max_pi16, __v8hi, __builtin_sse_max)
__MMX_BUILTIN(_mm_min_pu8, __v16qu, __builtin_sse_min)
__MMX_BUILTIN(_mm_max_pu8, __v16qu, __builtin_sse_max)
__SSE_INLINE int _mm_movemask_pi8(__m64 __a) { return __builtin_sse_pmovmskb(__mmx_widen(__a)); }
__SSE_INLINE int _mm_extract_pi16(__m64 __a, int __n) { return (unsigned short) ((__v4hi) __a)[__n & 3]; }
__SSE_INLINE __m64 _mm_insert_pi16(__m64 __a, int __x, int __n) {
    __v4hi __lanes = (__v4hi) __a;
    __lanes[__n & 3] = (short) __x;
    return (__m64) __lanes;
}
__SSE_INLINE __m64 _mm_shuffle_pi16(__m64 __a, int __n) {
    return (__m64) __builtin_shuffle((__v4hi) __a, (__v4hi) {__n & 3, __n >> 2 & 3, __n >> 4 & 3, __n >> 6 & 3});
}
__SSE_INLINE void _mm_stream_pi(__m64 *__p, __m64 __a) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__a)); }
__SSE_INLINE void _mm_maskmove_si64(__m64 __a, __m64 __mask, char *__p) {
    int __i;
    for (__i = 0; __i < 8; __i++) {
        if (((__v8qi) __mask)[__i] & 0x80) __p[__i] = ((__v8qi) __a)[__i];
    }
}
__SSE_INLINE __m64 _mm_cvtps_pi32(__m128 __a) { return __mmx_narrow(__builtin_sse_cvtps2dq(__a)); }
__SSE_INLINE __m64 _mm_cvttps_pi32(__m128 __a) { return __mmx_narrow((__v2di) __builtin_convertvector(__a, __v4si)); }
__SSE_INLINE __m64 _mm_cvtps_pi16(__m128 __a) {
    __v2di __ints = __builtin_sse_cvtps2dq(__a);
    return __mmx_narrow(__builtin_sse_packssdw(__ints, __ints));
}
__SSE_INLINE __m64 _mm_cvtps_pi8(__m128 __a) { return _mm_packs_pi16(_mm_cvtps_pi16(__a), _mm_setzero_si64()); }
__SSE_INLINE __m128 _mm_cvtpi32x2_ps(__m64 __a, __m64 __b) {
    return __builtin_convertvector(__builtin_shufflevector(__a, __b, 0, 1, 2, 3), __m128);
}
__SSE_INLINE __m128 _mm_cvtpi32_ps(__m128 __a, __m64 __b) {
    return __builtin_shufflevector(__a, _mm_cvtpi32x2_ps(__b, __b), 4, 5, 2, 3);
}
__SSE_INLINE __m128 _mm_cvtpi16_ps(__m64 __a) {
    __v4hi __x = (__v4hi) __a;
    return (__m128) {__x[0], __x[1], __x[2], __x[3]};
}
__SSE_INLINE __m128 _mm_cvtpu16_ps(__m64 __a) {
    __v4hi __x = (__v4hi) __a;
    return (__m128) {(unsigned short) __x[0], (unsigned short) __x[1], (unsigned short) __x[2],
            (unsigned short) __x[3]};
}
__SSE_INLINE __m128 _mm_cvtpi8_ps(__m64 __a) {
    __v8qi __x = (__v8qi) __a;
    return (__m128) {(signed char) __x[0], (signed char) __x[1], (signed char) __x[2], (signed char) __x[3]};
}
__SSE_INLINE __m128 _mm_cvtpu8_ps(__m64 __a) {
    __v8qi __x = (__v8qi) __a;
    return (__m128) {(unsigned char) __x[0], (unsigned char) __x[1], (unsigned char) __x[2], (unsigned char) __x[3]};
}
#define _mm_cvt_ps2pi _mm_cvtps_pi32
#define _mm_cvtt_ps2pi _mm_cvttps_pi32
#define _mm_cvt_pi2ps _mm_cvtpi32_ps
#define _m_pavgb _mm_avg_pu8
#define _m_pavgw _mm_avg_pu16
#define _m_pmulhuw _mm_mulhi_pu16
#define _m_psadbw _mm_sad_pu8
#define _m_pminsw _mm_min_pi16
#define _m_pmaxsw _mm_max_pi16
#define _m_pminub _mm_min_pu8
#define _m_pmaxub _mm_max_pu8
#define _m_pmovmskb _mm_movemask_pi8
#define _m_pextrw _mm_extract_pi16
#define _m_pinsrw _mm_insert_pi16
#define _m_pshufw _mm_shuffle_pi16
#define _m_maskmovq _mm_maskmove_si64

/* Caches and ordering. */
enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
#define _mm_prefetch(address, hint) __builtin_prefetch(address, (hint) >> 2 & 1, (hint) & 3)
__SSE_INLINE void _mm_sfence(void) { __builtin_ia32_sfence(); }
__SSE_INLINE void _mm_pause(void) { __builtin_ia32_pause(); }

/* The control and status register. */
__SSE_INLINE unsigned _mm_getcsr(void) {
    unsigned __bits;
    __asm__ __volatile__("stmxcsr %0" : "=m"(__bits));
    return __bits;
}
__SSE_INLINE void _mm_setcsr(unsigned __bits) { __asm__ __volatile__("ldmxcsr %0" : : "m"(__bits)); }

#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000

#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

/* Programs count on this, as gcc and clang both do it. */
#include <emmintrin.h>

#endif
