// Intrinsics become their own instructions, with constants as immediates and aligned loads as operands.
// whet opt -O2 --target=assembly
#include <emmintrin.h>

// CHECK: matches:
// CHECK: pcmpeqb (%rdi), %xmm0
// CHECK-NEXT: pmovmskb %xmm0, %eax
// CHECK-NEXT: ret
int matches(const __m128i *text, __m128i wanted) {
    return _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_load_si128(text), wanted));
}

// CHECK: rearrange:
// CHECK: psrldq $3, %xmm0
// CHECK-NEXT: pshufhw $27, %xmm0, %xmm0
// CHECK-NEXT: psraw $2, %xmm0
// CHECK-NEXT: pandn %xmm1, %xmm0
// CHECK-NEXT: ret
__m128i rearrange(__m128i a, __m128i b) {
    return _mm_andnot_si128(_mm_srai_epi16(_mm_shufflehi_epi16(_mm_srli_si128(a, 3), 27), 2), b);
}

// CHECK: through_union:
// CHECK-NOT: rsp
// CHECK: pinsrw $5, %edi, %xmm0
// CHECK-NEXT: ret
__m128i through_union(__m128i a, short x) {
    union { __m128i whole; short lanes[8]; } u = {a};
    u.lanes[5] = x;
    return u.whole;
}
