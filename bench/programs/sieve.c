// Integer: a sieve of bits, then modular powers and greatest common divisors of the primes.
#include "common.h"

enum { LIMIT = 100000000 };

static uint32_t composite[LIMIT / 64 + 1];

static int is_prime(int odd) {
    return !(composite[odd / 64] >> (odd / 2 % 32) & 1);
}

static void sieve(void) {
    for (int n = 3; n * n < LIMIT; n += 2) {
        if (!is_prime(n)) continue;
        for (int multiple = n * n; multiple < LIMIT; multiple += 2 * n) {
            composite[multiple / 64] |= 1u << (multiple / 2 % 32);
        }
    }
}

static uint64_t modular_power(uint64_t base, uint32_t exponent, uint32_t modulus) {
    uint64_t result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) result = result * base % modulus;
        base = base * base % modulus;
    }
    return result;
}

static int gcd(int a, int b) {
    return b == 0 ? a : gcd(b, a % b);
}

int main(void) {
    sieve();
    uint64_t checksum = 0;
    for (int n = 3, count = 0; n < LIMIT; n += 2) {
        if (!is_prime(n) || ++count % 4 != 0) continue;
        checksum = mix(checksum, gcd(n - 1, (int)modular_power(3, count, n)));
    }
    return report(checksum);
}
