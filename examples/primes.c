// Counts primes with the sieve of Eratosthenes. To see what the optimizer makes of the loops:
//     ./whet opt examples/primes.c -O2
//     ./whet opt examples/primes.c -O2 --target=assembly
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static void cross_out(bool *composite, long prime, long limit) {
    for (long multiple = prime * prime; multiple <= limit; multiple += prime)
        composite[multiple] = true;
}

int main(int argc, char **argv) {
    long limit = argc > 1 ? atol(argv[1]) : 100000;
    bool *composite = limit >= 0 ? calloc(limit + 1, sizeof *composite) : NULL;
    if (composite == NULL) {
        fprintf(stderr, "cannot sieve up to %ld\n", limit);
        return 1;
    }

    long count = 0;
    for (long n = 2; n <= limit; n++) {
        if (composite[n]) continue;
        count++;
        if (n <= limit / n) cross_out(composite, n, limit);
    }
    printf("%ld primes up to %ld\n", count, limit);
    free(composite);
    return 0;
}
