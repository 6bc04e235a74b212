// Integer: long multiplication and conversion to decimal, on 32-bit limbs.
#include "common.h"

enum { MAX_LIMBS = 8000 };

typedef struct {
    int length;
    uint32_t limbs[MAX_LIMBS];
} Number;

static void multiply(Number *product, const Number *a, const Number *b) {
    product->length = a->length + b->length;
    memset(product->limbs, 0, product->length * sizeof(uint32_t));
    for (int i = 0; i < a->length; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->length; j++) {
            carry += (uint64_t)a->limbs[i] * b->limbs[j] + product->limbs[i + j];
            product->limbs[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        product->limbs[i + b->length] = (uint32_t)carry;
    }
    while (product->length > 0 && product->limbs[product->length - 1] == 0) product->length--;
}

static void power(Number *result, uint32_t base, int exponent) {
    static Number square, factor = {1};
    factor.limbs[0] = base;
    *result = factor;
    for (int bit = 30 - __builtin_clz(exponent); bit >= 0; bit--) {
        multiply(&square, result, result);
        if (exponent >> bit & 1) multiply(result, &square, &factor);
        else *result = square;
    }
}

// Removes the last nine digits, and returns them.
static uint32_t take_digits(Number *number) {
    uint64_t remainder = 0;
    for (int i = number->length - 1; i >= 0; i--) {
        uint64_t part = remainder << 32 | number->limbs[i];
        number->limbs[i] = (uint32_t)(part / 1000000000);
        remainder = part % 1000000000;
    }
    if (number->limbs[number->length - 1] == 0) number->length--;
    return (uint32_t)remainder;
}

int main(void) {
    static Number number;
    uint64_t checksum = 0;
    for (uint32_t base = 3; base < 25; base += 2) {
        power(&number, base, 40000);
        while (number.length > 0) checksum = mix(checksum, take_digits(&number));
    }
    return report(checksum);
}
