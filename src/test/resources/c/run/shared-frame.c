// native only
#include <stdio.h>
#include <string.h>

__attribute__((noinline)) static int fill(char *buffer, int byte) { return *(char *)memset(buffer, byte, 4000); }

#define CASE(n) case n: { char buffer[4000]; total = fill(buffer, n); break; }
#define FOUR(n) CASE(n) CASE(n + 1) CASE(n + 2) CASE(n + 3)

// With a buffer for each case, a thousand frames would take 64 MB of stack.
static int evaluate(int depth) {
    volatile int total = 0;
    switch (depth % 16) { FOUR(0) FOUR(4) FOUR(8) FOUR(12) }
    if (depth > 0) total += evaluate(depth - 1);
    return total;
}

// A variable lives from the start of its block, so `late` cannot take the place of `early`.
static int overlapping(void) {
    char *kept = NULL;
again: {
        char early[4000];
        fill(early, 1);
        if (kept) return *kept;
    }
    char late[4000];
    fill(kept = late, 2);
    goto again;
}

static long grown(void) {
    long total = 0;
    { char small[200] = {5}; total += strlen(small); }
    { _Alignas(64) char large[4000]; total += fill(large, 7) + (long)large % 64; }
    return total + ({ char inner[4000]; fill(inner, 3); });
}

int main(void) { printf("%d %d %ld\n", evaluate(1000), overlapping(), grown()); }
