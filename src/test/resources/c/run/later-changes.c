// Values and places that must survive, or must show, a change that comes after them.
// native only
#include <alloca.h>
#include <stdio.h>
#include <string.h>

struct pair { int first, second; };
struct outer { int tag; struct pair pair; };

static struct pair shared;
static int *const literal = (int[]){1, 2};

static int spoil(void) {
    shared.first = 99;
    return 0;
}

static int first_of(int before, struct pair pair, int after) { return before + pair.first + after; }

__attribute__((noinline)) static void fill(volatile char *bytes, int count) {
    while (count > 0) bytes[--count] = 7;
}

// The end of an array's scope does not free what alloca took there.
static int kept(int size) {
    char *lasting;
    {
        char brief[size];
        fill(brief, size);
        lasting = memset(alloca(64), 1, 64);
    }
    char next[9 * size];
    fill(next, 9 * size);
    return lasting[0] + lasting[63];
}

static int table_from_literal(int index) {
    literal[0] = 5;
    int table[] = {literal[0], [1 ... 40] = 3};
    return table[index];
}

static int overridden(struct outer whole) {
    struct { struct outer outer; } copy = {.outer = whole, .outer.pair = {8}};
    return 10 * copy.outer.pair.first + copy.outer.pair.second;
}

static int both_outputs(int *pointer, int *other) {
    __asm__("mov %2, %0; movl $9, %1" : "=&r"(pointer), "=&r"(*pointer) : "r"(other));
    return *pointer;
}

int main(void) {
    struct pair pair = {1, 2};
    printf("%d\n", first_of(spoil(), shared = pair, spoil()));
    printf("%d %d %d\n", kept(100), table_from_literal(0), overridden((struct outer){1, {2, 3}}));
    int a = 1, b = 2;
    int seen = both_outputs(&a, &b);
    printf("%d %d %d\n", seen, a, b);
}
