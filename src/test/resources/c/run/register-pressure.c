// More live values than registers: around loops, across rare calls, and permuted along a back edge.
#include <stdio.h>

#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17)

static volatile unsigned seed = 12345;
static int calls;

__attribute__((noinline)) static void rare(void) {
    calls++;
}

__attribute__((noinline)) static unsigned long rotate_everything(int rounds) {
#define DECLARE(n) unsigned long whole##n = seed * (n + 1ul); double real##n = seed + n;
    EACH(DECLARE)
    for (int round = 0; round < rounds; round++) {
        unsigned long whole = whole17 + (whole3 >> (round & 7)) / (round + 1u), next_whole;
        double real = real17, next_real;
#define PASS_ON(n) \
    next_whole = whole##n, whole##n = whole, whole = next_whole; \
    next_real = real##n, real##n = real, real = next_real;
        EACH(PASS_ON)
        if (__builtin_expect(round % 16 == 3, 0)) rare();
    }
    unsigned long hash = 0;
#define MIX(n) hash = hash * 31 + whole##n + (unsigned long)real##n * n;
    EACH(MIX)
    return hash;
}

// A 32-bit value is spilled in a slot that held 64 bits, and then read as an index.
__attribute__((noinline)) static unsigned long narrow_indexes(const unsigned char *table) {
    unsigned long total = rotate_everything(2);
#define INDEX(n) unsigned index##n = (seed + n * 7) % 64;
    EACH(INDEX)
    for (int round = 0; round < 5; round++) {
        rare();
#define LOOK_UP(n) index##n ^= round, total = total * 3 + table[index##n];
        EACH(LOOK_UP)
    }
    return total;
}

int main(void) {
    unsigned char table[64];
    for (int i = 0; i < 64; i++) table[i] = i * 37;
    printf("%lx\n", rotate_everything(100));
    printf("%lx\n", narrow_indexes(table));
    printf("%d calls\n", calls);
}
