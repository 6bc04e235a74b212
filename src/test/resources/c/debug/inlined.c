// A program for DebuggerTest, all of whose static functions are inlined or unused.
#include <stdio.h>

static int spare __attribute__((vector_size(16))) = {6, 7, 8, 9};

static int twice(int x) {
    return 2 * x;
}

static void show(const char *text) {
    static int shown = 5;
    printf("%s %d\n", text, shown++);
}

static void greet(const char *name) {
    show(name);
    fflush(stdout);
}

int main(int count, char **words) {
    greet(words[count - 1]);
    return 0;
}
