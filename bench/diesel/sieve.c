#include <stdio.h>

enum { LIMIT = 100000 };
static long composite[LIMIT];

int main(void) {
    long primes = 0;
    for (long round = 0; round < 800; round++) {
        for (long i = 0; i < LIMIT; i++) composite[i] = 0;
        for (long i = 2; i < LIMIT; i++) {
            if (composite[i]) continue;
            primes++;
            for (long j = i + i; j < LIMIT; j += i) composite[j] = 1;
        }
    }
    printf("%ld\n", primes);
}
