// Leaving a scope, by any way, frees its variable-length arrays and runs its cleanups, last first.
#include <alloca.h>
#include <stdio.h>
#include <string.h>

static void announce(int *value) { printf("%d ", *value); }

static int leave(int how) {
    __attribute__((cleanup(announce))) int outer = 1;
    for (int i = 0; i < 2; i++) {
        __attribute__((cleanup(announce))) int inner = 10 + i;
        if (how == 0) continue;
        if (how == 1) break;
        if (how == 2) goto out;
        return outer++;
    }
out:
    return 0;
}

static long trace(int n, long matrix[n][n]) {
    long sum = 0;
    for (long (*row)[n] = matrix; row < matrix + n; row++) sum += (*row)[row - matrix];
    return sum;
}

// Together these arrays would take far more than any stack has.
static int reallocate(int size) {
    int rounds = 0;
again:;
    char buffer[size];
    buffer[rounds] = 1;
    rounds += buffer[rounds];
    if (rounds < 1000) goto again;
    return rounds;
}

int main(int argc, char **argv) {
    for (int how = 0; how < 4; how++) printf("-> %d\n", leave(how));

    int n = argc + 3;
    long matrix[n][n];
    for (int i = 0; i < n * n; i++) matrix[i / n][i % n] = i;
    printf("%ld %zu\n", trace(n, matrix), sizeof matrix);

    char *text = strcpy(alloca(n * 4), "kept");
    printf("%d %s %d\n", reallocate(n * 100000), text, (int)((unsigned long)text % 16));
}
