#include <stdio.h>

enum { LENGTH = 3000 };
static long first[LENGTH], second[LENGTH];

static long least(long a, long b) {
    return a < b ? a : b;
}

static long distance(void) {
    long row[LENGTH + 1];
    for (long j = 0; j <= LENGTH; j++) row[j] = j;
    for (long i = 0; i < LENGTH; i++) {
        long diagonal = row[0];
        row[0] = i + 1;
        for (long j = 0; j < LENGTH; j++) {
            long above = row[j + 1];
            row[j + 1] = least(least(above, row[j]) + 1, diagonal + (first[i] != second[j]));
            diagonal = above;
        }
    }
    return row[LENGTH];
}

int main(void) {
    long total = 0;
    for (long round = 0; round < 15; round++) {
        for (long k = 0; k < LENGTH; k++) {
            first[k] = (k * k + round) % 7;
            second[k] = k * k * k % 11;
        }
        total += distance();
    }
    printf("%ld\n", total);
}
