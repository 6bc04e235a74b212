// flags: -Wall -O1
#include <assert.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
enum color { RED, GREEN, BLUE };
int use(int);

int one_arm(int x) {
    if (x) return 1;
} // return-type
int leaves_loop(int x) {
    for (;;) if (use(x)) break;
} // return-type
int no_default(enum color c) {
    switch (c) { // switch
    case RED: return 1;
    case GREEN: return 2;
    }
} // return-type
int jumps_over(int x) {
    if (x) goto end;
    return 1;
end:;
} // return-type
int bare(void) { return; } // return-type
int endless(int x) { while (1) if (use(x)) return 1; }
int exits(int x) { if (x) return 1; exit(1); }
int asserts(int x) { if (x) return 1; assert(0 && "never"); }
int asserts_text(int x) { if (x) return 1; assert(!"never"); }
int once(int x) { do return x; while (0); }
int defaulted(int x) { switch (x) { case 1: return 2; default: return 3; } }
int main(void) {}

int never_set(void) {
    int x;
    return x; // uninitialized
}
int sum(int n) {
    int total, product;
    for (int i = 0; i < n; i++) {
        total += i; // maybe-uninitialized
        product = product * i; // maybe-uninitialized
    }
    return total + product;
}
int set_too_late(void) {
    int *p;
    *p = 1; // uninitialized
    p = 0;
    return !p;
}
int parts(void) {
    struct { int a, b; } empty, half;
    int late, escaped;
    half.a = 1;
    use(empty.a); // uninitialized
    use(late); // uninitialized
    sscanf("1 2", "%d %d", &late, &escaped);
    return half.a + escaped;
}
int set_last_time(int n) {
    int previous, result = 0;
    for (int i = 0; i < n; i++) {
        if (i) result += previous;
        previous = use(i);
    }
    return result;
}
int set_before_jump(int first) {
    int x;
again:
    if (!first) return x;
    x = use(0);
    first = 0;
    goto again;
}
int counter(void) {
    static int count;
    return count++;
}
int dead(void) {
    int x;
    if (0) return x;
    return 0;
}
int conditions(int a, int b) {
    if (a = b) return 1; // parentheses
    while ((a = use(b))) b++;
    return 0;
}
