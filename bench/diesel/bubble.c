#include <stdio.h>

enum { COUNT = 9000 };
static long item[COUNT];

static void fill(void) {
    for (long k = 0; k < COUNT; k++) item[k] = k * k * 7919 % 10007;
}

static void bubble_sort(void) {
    for (long last = COUNT - 1; last > 0; last--) {
        for (long k = 0; k < last; k++) {
            if (item[k] > item[k + 1]) {
                long kept = item[k];
                item[k] = item[k + 1];
                item[k + 1] = kept;
            }
        }
    }
}

static void insertion_sort(void) {
    for (long next = 1; next < COUNT; next++) {
        long kept = item[next], k = next;
        for (; k > 1 && item[k - 1] > kept; k--) item[k] = item[k - 1];
        item[k] = kept;
    }
}

int main(void) {
    fill();
    bubble_sort();
    printf("%ld\n", item[COUNT / 2]);
    fill();
    insertion_sort();
    printf("%ld\n", item[COUNT / 3]);
}
