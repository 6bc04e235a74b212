// native only
#include <stdio.h>
#include <stdlib.h>

struct triple { long a, b, c; };

static int captures(int n) {
    int total = 0, squares[n];
    auto void odd(int);
    void even(int k) {
        int inner(void) { return squares[k] = k * k; }
        if (k < n) total += inner(), odd(k + 1);
    }
    void odd(int k) {
        if (k < n) total -= k, even(k + 1);
    }
    struct triple summary(void) { return (struct triple){total, sizeof squares, squares[2]}; }
    even(0);
    struct triple all = summary();
    return all.a * 10000 + all.b * 100 + all.c;
}

static int search(int wanted) {
    __label__ found;
    int steps = 0;
    void visit(int k) {
        steps++;
        if (k == wanted) goto found;
        if (k < 10) visit(k + 1);
    }
    visit(0);
    return -1;
found:
    return steps;
}

static void *words[5];
__attribute__((noinline)) static void leave(void) { __builtin_longjmp(words, 1); }

int main(void) {
    int descending(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }
    int numbers[] = {2, 3, 1};
    qsort(numbers, 3, sizeof *numbers, descending);
    printf("%d %d %d %d\n", captures(5), search(4), search(20), numbers[0]);
    if (__builtin_setjmp(words)) puts("back");
    else leave();
}
