// Naming another member of a union forgets the old one, in each element that a range of designators reaches.
#include <stdio.h>

union number { long l; char c; struct { int a, b; } pair; };

#define SHOW(...) \
    { static union number fixed[2][3] = {__VA_ARGS__}; union number local[2][3] = {__VA_ARGS__}; \
      show(fixed); show(local); }

static void show(union number rows[2][3]) {
    for (int i = 0; i < 6; i++) printf(" %lx", rows[i / 3][i % 3].l);
    puts("");
}

int main(void) {
    SHOW([0][0 ... 1].l = -1, [0][0].c = 1)
    SHOW([0][0].l = -1, [0][0 ... 1].c = 1)
    SHOW([0 ... 1][0 ... 2].l = -1, [0][1].c = 1, [1][0 ... 1].pair.b = 2)
    SHOW([0][0 ... 2] = {-1}, [0][1].c = 1)
    SHOW([0][0].pair.a = 1, [0][1].l = -1, [0][0 ... 1].pair.b = 2)
}
