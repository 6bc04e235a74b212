#include <stddef.h>
#include <stdio.h>
#include <string.h>

static void show(int n) {
    struct record { char tag; char name[n]; long value; unsigned low : 3, high : 7; short rest[n][2]; } a, b[2];
    union either { int word; char bytes[n]; };
    n = 100;
    memset(&a, 0, sizeof a);
    a.value = 77, a.low = 5, a.high = 100, a.rest[0][1] = -3;
    memset(a.name, 'x', sizeof a.name);
    b[1] = a;
    struct record *p = b;
    p++;
    printf("%zu %zu %zu %zu: ", sizeof a, sizeof(union either), offsetof(struct record, value), offsetof(struct record, rest));
    printf("%c %ld %d %d %d\n", p->name[0], p->value, p->low, p->high, p->rest[0][1]);
}

int main(void) {
    show(1);
    show(9);
}
