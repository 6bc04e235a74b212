#include <stdio.h>

enum { COUNT = 500000 };
static long item[COUNT], seed = 1;

static long next_random(void) {
    return seed = (seed * 1103515245 + 12345) % 2147483648;
}

static void sort(long low, long high) {
    long i = low, j = high, pivot = item[(low + high) / 2];
    while (i <= j) {
        while (item[i] < pivot) i++;
        while (item[j] > pivot) j--;
        if (i <= j) {
            long kept = item[i];
            item[i++] = item[j];
            item[j--] = kept;
        }
    }
    if (low < j) sort(low, j);
    if (i < high) sort(i, high);
}

int main(void) {
    long sum = 0;
    for (long round = 0; round < 5; round++) {
        for (long k = 0; k < COUNT; k++) item[k] = next_random();
        sort(0, COUNT - 1);
        sum += item[COUNT / 3];
    }
    printf("%ld\n", sum);
}
