// Integer: dynamic programming over two strings, and over a knapsack.
#include "common.h"

enum { LENGTH = 3000, CAPACITY = 20000, ITEMS = 600 };

static int min(int a, int b) {
    return a < b ? a : b;
}

static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int *previous = malloc((b_length + 1) * sizeof(int)), *current = malloc((b_length + 1) * sizeof(int));
    for (int j = 0; j <= b_length; j++) previous[j] = j;
    for (int i = 1; i <= a_length; i++) {
        current[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int substitution = previous[j - 1] + (a[i - 1] != b[j - 1]);
            current[j] = min(substitution, min(previous[j], current[j - 1]) + 1);
        }
        int *finished = previous;
        previous = current;
        current = finished;
    }
    int distance = previous[b_length];
    free(previous);
    free(current);
    return distance;
}

static long knapsack(void) {
    static long best[CAPACITY + 1];
    memset(best, 0, sizeof best);
    for (int item = 0; item < ITEMS; item++) {
        int weight = 1 + random_below(300), value = weight + random_below(100);
        for (int room = CAPACITY; room >= weight; room--) {
            if (best[room - weight] + value > best[room]) best[room] = best[room - weight] + value;
        }
    }
    return best[CAPACITY];
}

int main(void) {
    static char a[LENGTH], b[LENGTH];
    uint64_t checksum = 0;
    for (int round = 0; round < 20; round++) {
        make_text(a, LENGTH);
        make_text(b, LENGTH);
        checksum = mix(checksum, edit_distance(a, strlen(a), b, strlen(b)));
        checksum = mix(checksum, knapsack());
    }
    return report(checksum);
}
