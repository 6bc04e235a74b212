/* SSE2: vectors of two doubles, and of integers. */
#ifndef _EMMINTRIN_H_INCLUDED
#define _EMMINTRIN_H_INCLUDED

#include <xmmintrin.h>

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));

#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))

/* Arithmetic and logic. */
__SSE_INLINE __m128d _mm_add_pd(__m128d __a, __m128d __b) { return __a + __b; }
__SSE_INLINE __m128d _mm_sub_pd(__m128d __a, __m128d __b) { return __a - __b; }
__SSE_INLINE __m128d _mm_mul_pd(__m128d __a, __m128d __b) { return __a * __b; }
__SSE_INLINE __m128d _mm_div_pd(__m128d __a, __m128d __b) { return __a / __b; }
__SSE_INLINE __m128d _mm_min_pd(__m128d __a, __m128d __b) { return __builtin_sse_min(__a, __b); }
__SSE_INLINE __m128d _mm_max_pd(__m128d __a, __m128d __b) { return __builtin_sse_max(__a, __b); }
__SSE_INLINE __m128d _mm_sqrt_pd(__m128d __a) { return __builtin_sse_sqrt(__a); }
__SSE_INLINE __m128d _mm_add_sd(__m128d __a, __m128d __b) { return __builtin_sse_addsd(__a, __b); }
__SSE_INLINE __m128d _mm_sub_sd(__m128d __a, __m128d __b) { return __builtin_sse_subsd(__a, __b); }
__SSE_INLINE __m128d _mm_mul_sd(__m128d __a, __m128d __b) { return __builtin_sse_mulsd(__a, __b); }
__SSE_INLINE __m128d _mm_div_sd(__m128d __a, __m128d __b) { return __builtin_sse_divsd(__a, __b); }
__SSE_INLINE __m128d _mm_min_sd(__m128d __a, __m128d __b) { return __builtin_sse_minsd(__a, __b); }
__SSE_INLINE __m128d _mm_max_sd(__m128d __a, __m128d __b) { return __builtin_sse_maxsd(__a, __b); }
__SSE_INLINE __m128d _mm_sqrt_sd(__m128d __a, __m128d __b) { return __builtin_sse_sqrtsd(__a, __b); }
__SSE_INLINE __m128d _mm_and_pd(__m128d __a, __m128d __b) { return (__m128d) ((__v2di) __a & (__v2di) __b); }
__SSE_INLINE __m128d _mm_andnot_pd(__m128d __a, __m128d __b) { return (__m128d) (~(__v2di) __a & (__v2di) __b); }
__SSE_INLINE __m128d _mm_or_pd(__m128d __a, __m128d __b) { return (__m128d) ((__v2di) __a | (__v2di) __b); }
__SSE_INLINE __m128d _mm_xor_pd(__m128d __a, __m128d __b) { return (__m128d) ((__v2di) __a ^ (__v2di) __b); }

/* Comparisons. Those that give an int are false of a NaN, except for "neq". */
__SSE_INLINE __m128d _mm_cmpeq_pd(__m128d __a, __m128d __b) { return __builtin_sse_cmppd(__a, __b, 0); }
__SSE_INLINE __m128d _mm_cmplt_pd(__m128d __a, __m128d __b) { return __builtin_sse_cmppd(__a, __b, 1); }
__SSE_INLINE __m128d _mm_cmple_pd(__m128d __a, __m128d __b) { return __builtin_sse_cmppd(__a, __b, 2); }
__SSE_INLINE __m128d _mm_cmpunord_pd(__m128d __a, __m128d __b) { return __builtin_sse_cmppd(__a, __b, 3); }
__SSE_INLINE __m128d _mm_cmpneq_pd(__m128d __a, __m128d __b) { return __builtin_sse_cmppd(__a, __b, 4); }
__SSE_INLINE __m128d _mm_cmpnlt_pd(__m128d __a, __m128d __b) { return __builtin_sse_cmppd(__a, __b, 5); }
__SSE_INLINE __m128d _mm_cmpnle_pd(__m128d __a, __m128d __b) { return __builtin_sse_cmppd(__a, __b, 6); }
__SSE_INLINE __m128d _mm_cmpord_pd(__m128d __a, __m128d __b) { return __builtin_sse_cmppd(__a, __b, 7); }
__SSE_INLINE __m128d _mm_cmpgt_pd(__m128d __a, __m128d __b) { return _mm_cmplt_pd(__b, __a); }
__SSE_INLINE __m128d _mm_cmpge_pd(__m128d __a, __m128d __b) { return _mm_cmple_pd(__b, __a); }
__SSE_INLINE __m128d _mm_cmpngt_pd(__m128d __a, __m128d __b) { return _mm_cmpnlt_pd(__b, __a); }
__SSE_INLINE __m128d _mm_cmpnge_pd(__m128d __a, __m128d __b) { return _mm_cmpnle_pd(__b, __a); }
__SSE_INLINE __m128d _mm_cmpeq_sd(__m128d __a, __m128d __b) { return __builtin_sse_cmpsd(__a, __b, 0); }
__SSE_INLINE __m128d _mm_cmplt_sd(__m128d __a, __m128d __b) { return __builtin_sse_cmpsd(__a, __b, 1); }
__SSE_INLINE __m128d _mm_cmple_sd(__m128d __a, __m128d __b) { return __builtin_sse_cmpsd(__a, __b, 2); }
__SSE_INLINE __m128d _mm_cmpunord_sd(__m128d __a, __m128d __b) { return __builtin_sse_cmpsd(__a, __b, 3); }
__SSE_INLINE __m128d _mm_cmpneq_sd(__m128d __a, __m128d __b) { return __builtin_sse_cmpsd(__a, __b, 4); }
__SSE_INLINE __m128d _mm_cmpnlt_sd(__m128d __a, __m128d __b) { return __builtin_sse_cmpsd(__a, __b, 5); }
__SSE_INLINE __m128d _mm_cmpnle_sd(__m128d __a, __m128d __b) { return __builtin_sse_cmpsd(__a, __b, 6); }
__SSE_INLINE __m128d _mm_cmpord_sd(__m128d __a, __m128d __b) { return __builtin_sse_cmpsd(__a, __b, 7); }
__SSE_INLINE __m128d _mm_move_sd(__m128d __a, __m128d __b) { return __builtin_shufflevector(__a, __b, 2, 1); }
__SSE_INLINE __m128d _mm_cmpgt_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmplt_sd(__b, __a)); }
__SSE_INLINE __m128d _mm_cmpge_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmple_sd(__b, __a)); }
__SSE_INLINE __m128d _mm_cmpngt_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmpnlt_sd(__b, __a)); }
__SSE_INLINE __m128d _mm_cmpnge_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmpnle_sd(__b, __a)); }
__SSE_INLINE int _mm_comieq_sd(__m128d __a, __m128d __b) { return __a[0] == __b[0]; }
__SSE_INLINE int _mm_comilt_sd(__m128d __a, __m128d __b) { return __a[0] < __b[0]; }
__SSE_INLINE int _mm_comile_sd(__m128d __a, __m128d __b) { return __a[0] <= __b[0]; }
__SSE_INLINE int _mm_comigt_sd(__m128d __a, __m128d __b) { return __a[0] > __b[0]; }
__SSE_INLINE int _mm_comige_sd(__m128d __a, __m128d __b) { return __a[0] >= __b[0]; }
__SSE_INLINE int _mm_comineq_sd(__m128d __a, __m128d __b) { return __a[0] != __b[0]; }
#define _mm_ucomieq_sd _mm_comieq_sd
#define _mm_ucomilt_sd _mm_comilt_sd
#define _mm_ucomile_sd _mm_comile_sd
#define _mm_ucomigt_sd _mm_comigt_sd
#define _mm_ucomige_sd _mm_comige_sd
#define _mm_ucomineq_sd _mm_comineq_sd
__SSE_INLINE int _mm_movemask_pd(__m128d __a) { return __builtin_sse_movmskpd(__a); }

/* Making and rearranging vectors. */
__SSE_INLINE __m128d _mm_setzero_pd(void) { return (__m128d) {0}; }
__SSE_INLINE __m128d _mm_set_pd(double __e1, double __e0) { return (__m128d) {__e0, __e1}; }
__SSE_INLINE __m128d _mm_setr_pd(double __e0, double __e1) { return (__m128d) {__e0, __e1}; }
__SSE_INLINE __m128d _mm_set1_pd(double __x) { return (__m128d) {__x, __x}; }
__SSE_INLINE __m128d _mm_set_sd(double __x) { return (__m128d) {__x}; }
#define _mm_undefined_pd _mm_setzero_pd
#define _mm_set_pd1 _mm_set1_pd
__SSE_INLINE __m128d _mm_unpacklo_pd(__m128d __a, __m128d __b) { return __builtin_shufflevector(__a, __b, 0, 2); }
__SSE_INLINE __m128d _mm_unpackhi_pd(__m128d __a, __m128d __b) { return __builtin_shufflevector(__a, __b, 1, 3); }
__SSE_INLINE __m128d _mm_shuffle_pd(__m128d __a, __m128d __b, int __n) {
    return __builtin_shuffle(__a, __b, (__v2di) {__n & 1, 2 + (__n >> 1 & 1)});
}

/* Loads and stores. */
__SSE_INLINE __m128d _mm_load_pd(const double *__p) { return *(const __m128d *) __p; }
__SSE_INLINE __m128d _mm_loadu_pd(const double *__p) { return *(const __m128d_u *) __p; }
__SSE_INLINE __m128d _mm_load_sd(const double *__p) { return (__m128d) {*(const __loose_double *) __p}; }
__SSE_INLINE __m128d _mm_load1_pd(const double *__p) { return _mm_set1_pd(*(const __loose_double *) __p); }
__SSE_INLINE __m128d _mm_loadr_pd(const double *__p) {
    __m128d __a = _mm_load_pd(__p);
    return __builtin_shufflevector(__a, __a, 1, 0);
}
__SSE_INLINE void _mm_store_pd(double *__p, __m128d __a) { *(__m128d *) __p = __a; }
__SSE_INLINE void _mm_storeu_pd(double *__p, __m128d __a) { *(__m128d_u *) __p = __a; }
__SSE_INLINE void _mm_store_sd(double *__p, __m128d __a) { *(__loose_double *) __p = __a[0]; }
__SSE_INLINE void _mm_store1_pd(double *__p, __m128d __a) { _mm_storeu_pd(__p, _mm_set1_pd(__a[0])); }
__SSE_INLINE void _mm_storer_pd(double *__p, __m128d __a) {
    _mm_store_pd(__p, __builtin_shufflevector(__a, __a, 1, 0));
}
__SSE_INLINE void _mm_stream_pd(double *__p, __m128d __a) {
    __asm__("movntpd %1, %0" : "=m"(*(__m128d *) __p) : "x"(__a));
}
#define _mm_load_pd1 _mm_load1_pd
#define _mm_store_pd1 _mm_store1_pd
__SSE_INLINE __m128d _mm_loadl_pd(__m128d __a, const double *__p) {
    __a[0] = *(const __loose_double *) __p;
    return __a;
}
__SSE_INLINE void _mm_storel_pd(double *__p, __m128d __a) { *(__loose_double *) __p = __a[0]; }
__SSE_INLINE __m128d _mm_loadh_pd(__m128d __a, const double *__p) {
    __a[1] = *(const __loose_double *) __p;
    return __a;
}
__SSE_INLINE void _mm_storeh_pd(double *__p, __m128d __a) { *(__loose_double *) __p = __a[1]; }

/* Conversions. */
__SSE_INLINE double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
__SSE_INLINE int _mm_cvtsd_si32(__m128d __a) { return __builtin_sse_cvtsd2si(__a); }
__SSE_INLINE long long _mm_cvtsd_si64(__m128d __a) { return __builtin_sse_cvtsd2siq(__a); }
__SSE_INLINE int _mm_cvttsd_si32(__m128d __a) { return __builtin_sse_cvttsd2si(__a); }
__SSE_INLINE long long _mm_cvttsd_si64(__m128d __a) { return __builtin_sse_cvttsd2siq(__a); }
__SSE_INLINE __m128d _mm_cvtsi32_sd(__m128d __a, int __x) {
    __a[0] = (double) __x;
    return __a;
}
__SSE_INLINE __m128d _mm_cvtsi64_sd(__m128d __a, long long __x) {
    __a[0] = (double) __x;
    return __a;
}
#define _mm_cvtsd_si64x _mm_cvtsd_si64
#define _mm_cvttsd_si64x _mm_cvttsd_si64
#define _mm_cvtsi64x_sd _mm_cvtsi64_sd
__SSE_INLINE __m128d _mm_cvtss_sd(__m128d __a, __m128 __b) {
    __a[0] = __b[0];
    return __a;
}
__SSE_INLINE __m128 _mm_cvtsd_ss(__m128 __a, __m128d __b) {
    __a[0] = (float) __b[0];
    return __a;
}
__SSE_INLINE __m128d _mm_cvtps_pd(__m128 __a) { return __builtin_sse_convert_low(__a, __m128d); }
__SSE_INLINE __m128 _mm_cvtpd_ps(__m128d __a) { return __builtin_sse_convert_low(__a, __m128); }
__SSE_INLINE __m128d _mm_cvtepi32_pd(__m128i __a) { return __builtin_sse_convert_low((__v4si) __a, __m128d); }
__SSE_INLINE __m128i _mm_cvttpd_epi32(__m128d __a) { return (__m128i) __builtin_sse_convert_low(__a, __v4si); }
__SSE_INLINE __m128i _mm_cvtpd_epi32(__m128d __a) { return __builtin_sse_cvtpd2dq(__a); }
__SSE_INLINE __m128 _mm_cvtepi32_ps(__m128i __a) { return __builtin_convertvector((__v4si) __a, __m128); }
__SSE_INLINE __m128i _mm_cvttps_epi32(__m128 __a) { return (__m128i) __builtin_convertvector(__a, __v4si); }
__SSE_INLINE __m128i _mm_cvtps_epi32(__m128 __a) { return __builtin_sse_cvtps2dq(__a); }
__SSE_INLINE __m128d _mm_castps_pd(__m128 __a) { return (__m128d) __a; }
__SSE_INLINE __m128i _mm_castps_si128(__m128 __a) { return (__m128i) __a; }
__SSE_INLINE __m128 _mm_castpd_ps(__m128d __a) { return (__m128) __a; }
__SSE_INLINE __m128i _mm_castpd_si128(__m128d __a) { return (__m128i) __a; }
__SSE_INLINE __m128 _mm_castsi128_ps(__m128i __a) { return (__m128) __a; }
__SSE_INLINE __m128d _mm_castsi128_pd(__m128i __a) { return (__m128d) __a; }

/* Integer arithmetic, logic and comparisons. */
__SSE_INLINE __m128i _mm_add_epi8(__m128i __a, __m128i __b) { return (__m128i) ((__v16qu) __a + (__v16qu) __b); }
__SSE_INLINE __m128i _mm_add_epi16(__m128i __a, __m128i __b) { return (__m128i) ((__v8hu) __a + (__v8hu) __b); }
__SSE_INLINE __m128i _mm_add_epi32(__m128i __a, __m128i __b) { return (__m128i) ((__v4su) __a + (__v4su) __b); }
__SSE_INLINE __m128i _mm_add_epi64(__m128i __a, __m128i __b) { return (__m128i) ((__v2du) __a + (__v2du) __b); }
__SSE_INLINE __m128i _mm_sub_epi8(__m128i __a, __m128i __b) { return (__m128i) ((__v16qu) __a - (__v16qu) __b); }
__SSE_INLINE __m128i _mm_sub_epi16(__m128i __a, __m128i __b) { return (__m128i) ((__v8hu) __a - (__v8hu) __b); }
__SSE_INLINE __m128i _mm_sub_epi32(__m128i __a, __m128i __b) { return (__m128i) ((__v4su) __a - (__v4su) __b); }
__SSE_INLINE __m128i _mm_sub_epi64(__m128i __a, __m128i __b) { return (__m128i) ((__v2du) __a - (__v2du) __b); }
__SSE_INLINE __m128i _mm_mullo_epi16(__m128i __a, __m128i __b) { return (__m128i) ((__v8hu) __a * (__v8hu) __b); }
__SSE_INLINE __m128i _mm_adds_epi8(__m128i __a, __m128i __b) { return __builtin_sse_paddsb(__a, __b); }
__SSE_INLINE __m128i _mm_adds_epi16(__m128i __a, __m128i __b) { return __builtin_sse_paddsw(__a, __b); }
__SSE_INLINE __m128i _mm_adds_epu8(__m128i __a, __m128i __b) { return __builtin_sse_paddusb(__a, __b); }
__SSE_INLINE __m128i _mm_adds_epu16(__m128i __a, __m128i __b) { return __builtin_sse_paddusw(__a, __b); }
__SSE_INLINE __m128i _mm_subs_epi8(__m128i __a, __m128i __b) { return __builtin_sse_psubsb(__a, __b); }
__SSE_INLINE __m128i _mm_subs_epi16(__m128i __a, __m128i __b) { return __builtin_sse_psubsw(__a, __b); }
__SSE_INLINE __m128i _mm_subs_epu8(__m128i __a, __m128i __b) { return __builtin_sse_psubusb(__a, __b); }
__SSE_INLINE __m128i _mm_subs_epu16(__m128i __a, __m128i __b) { return __builtin_sse_psubusw(__a, __b); }
__SSE_INLINE __m128i _mm_madd_epi16(__m128i __a, __m128i __b) { return __builtin_sse_pmaddwd(__a, __b); }
__SSE_INLINE __m128i _mm_mulhi_epi16(__m128i __a, __m128i __b) { return __builtin_sse_pmulhw(__a, __b); }
__SSE_INLINE __m128i _mm_mulhi_epu16(__m128i __a, __m128i __b) { return __builtin_sse_pmulhuw(__a, __b); }
__SSE_INLINE __m128i _mm_mul_epu32(__m128i __a, __m128i __b) { return __builtin_sse_pmuludq(__a, __b); }
__SSE_INLINE __m128i _mm_avg_epu8(__m128i __a, __m128i __b) { return __builtin_sse_pavgb(__a, __b); }
__SSE_INLINE __m128i _mm_avg_epu16(__m128i __a, __m128i __b) { return __builtin_sse_pavgw(__a, __b); }
__SSE_INLINE __m128i _mm_sad_epu8(__m128i __a, __m128i __b) { return __builtin_sse_psadbw(__a, __b); }
__SSE_INLINE __m128i _mm_min_epi16(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_sse_min((__v8hi) __a, (__v8hi) __b);
}
__SSE_INLINE __m128i _mm_min_epu8(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_sse_min((__v16qu) __a, (__v16qu) __b);
}
__SSE_INLINE __m128i _mm_max_epi16(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_sse_max((__v8hi) __a, (__v8hi) __b);
}
__SSE_INLINE __m128i _mm_max_epu8(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_sse_max((__v16qu) __a, (__v16qu) __b);
}
__SSE_INLINE __m128i _mm_and_si128(__m128i __a, __m128i __b) { return __a & __b; }
__SSE_INLINE __m128i _mm_andnot_si128(__m128i __a, __m128i __b) { return ~__a & __b; }
__SSE_INLINE __m128i _mm_or_si128(__m128i __a, __m128i __b) { return __a | __b; }
__SSE_INLINE __m128i _mm_xor_si128(__m128i __a, __m128i __b) { return __a ^ __b; }
__SSE_INLINE __m128i _mm_cmpeq_epi8(__m128i __a, __m128i __b) { return (__m128i) ((__v16qs) __a == (__v16qs) __b); }
__SSE_INLINE __m128i _mm_cmpeq_epi16(__m128i __a, __m128i __b) { return (__m128i) ((__v8hi) __a == (__v8hi) __b); }
__SSE_INLINE __m128i _mm_cmpeq_epi32(__m128i __a, __m128i __b) { return (__m128i) ((__v4si) __a == (__v4si) __b); }
__SSE_INLINE __m128i _mm_cmpgt_epi8(__m128i __a, __m128i __b) { return (__m128i) ((__v16qs) __a > (__v16qs) __b); }
__SSE_INLINE __m128i _mm_cmpgt_epi16(__m128i __a, __m128i __b) { return (__m128i) ((__v8hi) __a > (__v8hi) __b); }
__SSE_INLINE __m128i _mm_cmpgt_epi32(__m128i __a, __m128i __b) { return (__m128i) ((__v4si) __a > (__v4si) __b); }
__SSE_INLINE __m128i _mm_cmplt_epi8(__m128i __a, __m128i __b) { return (__m128i) ((__v16qs) __a < (__v16qs) __b); }
__SSE_INLINE __m128i _mm_cmplt_epi16(__m128i __a, __m128i __b) { return (__m128i) ((__v8hi) __a < (__v8hi) __b); }
__SSE_INLINE __m128i _mm_cmplt_epi32(__m128i __a, __m128i __b) { return (__m128i) ((__v4si) __a < (__v4si) __b); }
__SSE_INLINE int _mm_movemask_epi8(__m128i __a) { return __builtin_sse_pmovmskb(__a); }

/* Shifts. A count may be any number: what is shifted out is lost. */
__SSE_INLINE __m128i _mm_sll_epi16(__m128i __a, __m128i __n) { return __builtin_sse_psllw(__a, __n); }
__SSE_INLINE __m128i _mm_sll_epi32(__m128i __a, __m128i __n) { return __builtin_sse_pslld(__a, __n); }
__SSE_INLINE __m128i _mm_sll_epi64(__m128i __a, __m128i __n) { return __builtin_sse_psllq(__a, __n); }
__SSE_INLINE __m128i _mm_srl_epi16(__m128i __a, __m128i __n) { return __builtin_sse_psrlw(__a, __n); }
__SSE_INLINE __m128i _mm_srl_epi32(__m128i __a, __m128i __n) { return __builtin_sse_psrld(__a, __n); }
__SSE_INLINE __m128i _mm_srl_epi64(__m128i __a, __m128i __n) { return __builtin_sse_psrlq(__a, __n); }
__SSE_INLINE __m128i _mm_sra_epi16(__m128i __a, __m128i __n) { return __builtin_sse_psraw(__a, __n); }
__SSE_INLINE __m128i _mm_sra_epi32(__m128i __a, __m128i __n) { return __builtin_sse_psrad(__a, __n); }
__SSE_INLINE __m128i _mm_slli_epi16(__m128i __a, int __n) { return __builtin_sse_psllw(__a, (__v4si) {__n}); }
__SSE_INLINE __m128i _mm_slli_epi32(__m128i __a, int __n) { return __builtin_sse_pslld(__a, (__v4si) {__n}); }
__SSE_INLINE __m128i _mm_slli_epi64(__m128i __a, int __n) { return __builtin_sse_psllq(__a, (__v4si) {__n}); }
__SSE_INLINE __m128i _mm_srli_epi16(__m128i __a, int __n) { return __builtin_sse_psrlw(__a, (__v4si) {__n}); }
__SSE_INLINE __m128i _mm_srli_epi32(__m128i __a, int __n) { return __builtin_sse_psrld(__a, (__v4si) {__n}); }
__SSE_INLINE __m128i _mm_srli_epi64(__m128i __a, int __n) { return __builtin_sse_psrlq(__a, (__v4si) {__n}); }
__SSE_INLINE __m128i _mm_srai_epi16(__m128i __a, int __n) { return __builtin_sse_psraw(__a, (__v4si) {__n}); }
__SSE_INLINE __m128i _mm_srai_epi32(__m128i __a, int __n) { return __builtin_sse_psrad(__a, (__v4si) {__n}); }
__SSE_INLINE __v16qu __sse_bytes_from(int __first) {
    return (__v16qu) {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + (unsigned char) __first;
}
__SSE_INLINE __m128i _mm_srli_si128(__m128i __a, int __n) {
    return (__m128i) __builtin_shuffle((__v16qu) __a, (__v16qu) {0}, __sse_bytes_from(__n & 0xF0 ? 16 : __n & 15));
}
__SSE_INLINE __m128i _mm_slli_si128(__m128i __a, int __n) {
    return (__m128i) __builtin_shuffle((__v16qu) {0}, (__v16qu) __a,
            __sse_bytes_from(__n & 0xF0 ? 0 : 16 - (__n & 15)));
}
#define _mm_bsrli_si128 _mm_srli_si128
#define _mm_bslli_si128 _mm_slli_si128

/* Rearranging integers. */
__SSE_INLINE __m128i _mm_packs_epi16(__m128i __a, __m128i __b) { return __builtin_sse_packsswb(__a, __b); }
__SSE_INLINE __m128i _mm_packs_epi32(__m128i __a, __m128i __b) { return __builtin_sse_packssdw(__a, __b); }
__SSE_INLINE __m128i _mm_packus_epi16(__m128i __a, __m128i __b) { return __builtin_sse_packuswb(__a, __b); }
__SSE_INLINE __m128i _mm_unpacklo_epi8(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_shufflevector((__v16qi) __a, (__v16qi) __b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
            6, 22, 7, 23);
}
__SSE_INLINE __m128i _mm_unpacklo_epi16(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_shufflevector((__v8hi) __a, (__v8hi) __b, 0, 8, 1, 9, 2, 10, 3, 11);
}
__SSE_INLINE __m128i _mm_unpacklo_epi32(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_shufflevector((__v4si) __a, (__v4si) __b, 0, 4, 1, 5);
}
__SSE_INLINE __m128i _mm_unpacklo_epi64(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_shufflevector((__v2di) __a, (__v2di) __b, 0, 2);
}
__SSE_INLINE __m128i _mm_unpackhi_epi8(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_shufflevector((__v16qi) __a, (__v16qi) __b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13,
            29, 14, 30, 15, 31);
}
__SSE_INLINE __m128i _mm_unpackhi_epi16(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_shufflevector((__v8hi) __a, (__v8hi) __b, 4, 12, 5, 13, 6, 14, 7, 15);
}
__SSE_INLINE __m128i _mm_unpackhi_epi32(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_shufflevector((__v4si) __a, (__v4si) __b, 2, 6, 3, 7);
}
__SSE_INLINE __m128i _mm_unpackhi_epi64(__m128i __a, __m128i __b) {
    return (__m128i) __builtin_shufflevector((__v2di) __a, (__v2di) __b, 1, 3);
}
__SSE_INLINE __m128i _mm_shuffle_epi32(__m128i __a, int __n) {
    return (__m128i) __builtin_shuffle((__v4si) __a, (__v4si) {__n & 3, __n >> 2 & 3, __n >> 4 & 3, __n >> 6 & 3});
}
__SSE_INLINE __m128i _mm_shufflelo_epi16(__m128i __a, int __n) {
    return (__m128i) __builtin_shuffle((__v8hi) __a, (__v8hi) {__n & 3, __n >> 2 & 3, __n >> 4 & 3, __n >> 6 & 3, 4,
            5, 6, 7});
}
__SSE_INLINE __m128i _mm_shufflehi_epi16(__m128i __a, int __n) {
    return (__m128i) __builtin_shuffle((__v8hi) __a, (__v8hi) {0, 1, 2, 3, 4 | (__n & 3), 4 | (__n >> 2 & 3),
            4 | (__n >> 4 & 3), 4 | (__n >> 6 & 3)});
}
__SSE_INLINE __m128i _mm_move_epi64(__m128i __a) { return __builtin_shufflevector(__a, (__m128i) {0}, 0, 2); }
__SSE_INLINE int _mm_extract_epi16(__m128i __a, int __n) { return ((__v8hu) __a)[__n & 7]; }
__SSE_INLINE __m128i _mm_insert_epi16(__m128i __a, int __x, int __n) {
    __v8hi __lanes = (__v8hi) __a;
    __lanes[__n & 7] = (short) __x;
    return (__m128i) __lanes;
}

/* Making vectors of integers. */
__SSE_INLINE __m128i _mm_setzero_si128(void) { return (__m128i) {0}; }
#define _mm_undefined_si128 _mm_setzero_si128
__SSE_INLINE __m128i _mm_set_epi8(char __e15, char __e14, char __e13, char __e12, char __e11, char __e10, char __e9,
        char __e8, char __e7, char __e6, char __e5, char __e4, char __e3, char __e2, char __e1, char __e0) {
    return (__m128i) (__v16qi) {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12,
            __e13, __e14, __e15};
}
__SSE_INLINE __m128i _mm_setr_epi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5, char __e6,
        char __e7, char __e8, char __e9, char __e10, char __e11, char __e12, char __e13, char __e14, char __e15) {
    return (__m128i) (__v16qi) {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12,
            __e13, __e14, __e15};
}
__SSE_INLINE __m128i _mm_set1_epi8(char __x) {
    return (__m128i) (__v16qi) {__x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x};
}
__SSE_INLINE __m128i _mm_set_epi16(short __e7, short __e6, short __e5, short __e4, short __e3, short __e2, short __e1,
        short __e0) {
    return (__m128i) (__v8hi) {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__SSE_INLINE __m128i _mm_setr_epi16(short __e0, short __e1, short __e2, short __e3, short __e4, short __e5,
        short __e6, short __e7) {
    return (__m128i) (__v8hi) {__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__SSE_INLINE __m128i _mm_set1_epi16(short __x) { return (__m128i) (__v8hi) {__x, __x, __x, __x, __x, __x, __x, __x}; }
__SSE_INLINE __m128i _mm_set_epi32(int __e3, int __e2, int __e1, int __e0) {
    return (__m128i) (__v4si) {__e0, __e1, __e2, __e3};
}
__SSE_INLINE __m128i _mm_setr_epi32(int __e0, int __e1, int __e2, int __e3) {
    return (__m128i) (__v4si) {__e0, __e1, __e2, __e3};
}
__SSE_INLINE __m128i _mm_set1_epi32(int __x) { return (__m128i) (__v4si) {__x, __x, __x, __x}; }
__SSE_INLINE __m128i _mm_set_epi64x(long long __e1, long long __e0) { return (__m128i) {__e0, __e1}; }
__SSE_INLINE __m128i _mm_set1_epi64x(long long __x) { return (__m128i) {__x, __x}; }
__SSE_INLINE __m128i _mm_cvtsi32_si128(int __x) { return (__m128i) (__v4si) {__x}; }
__SSE_INLINE __m128i _mm_cvtsi64_si128(long long __x) { return (__m128i) {__x}; }
__SSE_INLINE int _mm_cvtsi128_si32(__m128i __a) { return ((__v4si) __a)[0]; }
__SSE_INLINE long long _mm_cvtsi128_si64(__m128i __a) { return __a[0]; }
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64

/* Loads and stores of integers. */
__SSE_INLINE __m128i _mm_load_si128(const __m128i *__p) { return *__p; }
__SSE_INLINE __m128i _mm_loadu_si128(const __m128i_u *__p) { return *__p; }
__SSE_INLINE __m128i _mm_loadu_si64(const void *__p) { return (__m128i) (__m128d) {*(const __loose_double *) __p}; }
__SSE_INLINE __m128i _mm_loadl_epi64(const __m128i_u *__p) { return _mm_loadu_si64(__p); }
__SSE_INLINE __m128i _mm_loadu_si32(const void *__p) { return _mm_cvtsi32_si128(*(const __loose_int *) __p); }
__SSE_INLINE __m128i _mm_loadu_si16(const void *__p) {
    return _mm_cvtsi32_si128((unsigned short) *(const __loose_short *) __p);
}
__SSE_INLINE void _mm_store_si128(__m128i *__p, __m128i __a) { *__p = __a; }
__SSE_INLINE void _mm_storeu_si128(__m128i_u *__p, __m128i __a) { *__p = __a; }
__SSE_INLINE void _mm_storeu_si64(void *__p, __m128i __a) { *(__loose_double *) __p = ((__m128d) __a)[0]; }
__SSE_INLINE void _mm_storel_epi64(__m128i_u *__p, __m128i __a) { _mm_storeu_si64(__p, __a); }
__SSE_INLINE void _mm_storeu_si32(void *__p, __m128i __a) { *(__loose_float *) __p = ((__m128) __a)[0]; }
__SSE_INLINE void _mm_storeu_si16(void *__p, __m128i __a) { *(__loose_short *) __p = ((__v8hi) __a)[0]; }
__SSE_INLINE void _mm_stream_si128(__m128i *__p, __m128i __a) { __asm__("movntdq %1, %0" : "=m"(*__p) : "x"(__a)); }
__SSE_INLINE void _mm_stream_si32(int *__p, int __x) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__x)); }
__SSE_INLINE void _mm_stream_si64(long long *__p, long long __x) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__x)); }
__SSE_INLINE void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p) {
    __asm__("maskmovdqu %1, %0" : : "x"(__a), "x"(__mask), "D"(__p) : "memory");
}
__SSE_INLINE void _mm_clflush(const void *__p) { __asm__("clflush (%0)" : : "r"(__p) : "memory"); }
__SSE_INLINE void _mm_lfence(void) { __builtin_ia32_lfence(); }
__SSE_INLINE void _mm_mfence(void) { __builtin_ia32_mfence(); }

/* To and from the vectors of MMX. */
__MMX_BUILTIN(_mm_mul_su32, __v2di, __builtin_sse_pmuludq)
__SSE_INLINE __m64 _mm_movepi64_pi64(__m128i __a) { return __mmx_narrow(__a); }
__SSE_INLINE __m128i _mm_movpi64_epi64(__m64 __a) { return __mmx_widen(__a); }
__SSE_INLINE __m128i _mm_set_epi64(__m64 __e1, __m64 __e0) { return (__m128i) {(long long) __e0, (long long) __e1}; }
__SSE_INLINE __m128i _mm_setr_epi64(__m64 __e0, __m64 __e1) { return _mm_set_epi64(__e1, __e0); }
__SSE_INLINE __m128i _mm_set1_epi64(__m64 __x) { return _mm_set_epi64(__x, __x); }
__SSE_INLINE __m64 _mm_cvtpd_pi32(__m128d __a) { return __mmx_narrow(_mm_cvtpd_epi32(__a)); }
__SSE_INLINE __m64 _mm_cvttpd_pi32(__m128d __a) { return __mmx_narrow(_mm_cvttpd_epi32(__a)); }
__SSE_INLINE __m128d _mm_cvtpi32_pd(__m64 __a) { return _mm_cvtepi32_pd(__mmx_widen(__a)); }

#endif
