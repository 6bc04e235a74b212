// Variables that did not change since setjmp, and volatile ones that did, survive longjmp.
#include <setjmp.h>
#include <stdio.h>

static jmp_buf again;

static void fail(int depth, int code) {
    if (depth == 0) longjmp(again, code);
    fail(depth - 1, code);
    puts("not reached");
}

int main(int argc, char **argv) {
    int fixed = argc * 42;
    volatile int attempts = 0;
    switch (setjmp(again)) {
    case 0: puts("first"); break;
    case 1: printf("second %d\n", fixed); break;
    default: printf("last %d %d\n", fixed, attempts); return 0;
    }
    attempts++;
    fail(3, attempts);
}
