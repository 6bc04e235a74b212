#include <stdio.h>

static long weight[32], count, target, found;

static void choose(long next, long sum) {
    if (next == count) {
        if (sum == target) found++;
    } else {
        choose(next + 1, sum);
        if (sum + weight[next] <= target) choose(next + 1, sum + weight[next]);
    }
}

static long ways(long items, long goal) {
    count = items;
    target = goal;
    for (long k = 0; k < count; k++) weight[k] = k * k % 23 + 1;
    found = 0;
    choose(0, 0);
    return found;
}

int main(void) {
    long total = ways(27, 140);
    printf("%ld\n", total + ways(26, 100));
}
