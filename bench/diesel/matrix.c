#include <stdio.h>

enum { N = 150, CELLS = N * N };
static double a[CELLS], b[CELLS], c[CELLS];

static void multiply(void) {
    for (long i = 0; i < N; i++) {
        for (long j = 0; j < N; j++) {
            double sum = 0;
            for (long k = 0; k < N; k++) sum += a[i * N + k] * b[k * N + j];
            c[i * N + j] = sum;
        }
    }
}

int main(void) {
    double total = 0;
    for (long round = 0; round < 80; round++) {
        for (long i = 0; i < CELLS; i++) {
            a[i] = (i + round) % 17 / 4.0;
            b[i] = i % 13 - 5;
        }
        multiply();
        total += c[round * 211];
    }
    printf("%ld\n", (long) (total * 4));
}
