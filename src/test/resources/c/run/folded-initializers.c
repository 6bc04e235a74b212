#include <stdio.h>
#include <string.h>

static const int base = 4;
static int derived = base * 2, length = __builtin_strlen("four"), order = __builtin_strcmp("a", "b") < 0;

static int run(const char *code) {
    static const int jumps[] = {&&stop - &&stop, &&add - &&stop, &&twice - &&stop};
    static const short back = &&stop - &&twice;
    const int step = 3;
    static int increment = step;
    int total = 0;
next:
    goto *(&&stop + jumps[*code++ - '0']);
add:
    total += increment;
    goto next;
twice:
    total *= 2;
    goto next;
stop:
    return total + back + jumps[2];
}

int main(void) {
    printf("%d %d %d %d\n", derived, length, order, run("11210"));
    printf("%d %u %d\n", (int)1e10, (unsigned)-1.0, (signed char)300.0);
}
