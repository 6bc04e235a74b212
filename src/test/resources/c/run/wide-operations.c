// options: -latomic
// native only
#include <stdatomic.h>
#include <stdio.h>

typedef unsigned __int128 u128;
#define BIG ((__int128)1 << 100)

static int classify(__int128 x) {
    switch (x) {
    case 0: return 1;
    case -1: return 2;
    case BIG: return 3;
    case BIG + 5 ... BIG + 9: return 4;
    case (__int128)1 << 64: return 5;
    default: return 0;
    }
}

#define CHECK(operation, type, a, b) ({ type r; int over = __builtin_##operation##_overflow(a, b, &r); \
                                        hash = hash * 31 + over + (unsigned long)r + (unsigned long)((u128)r >> 64); })
#define EACH(type, a, b) (CHECK(add, type, a, b), CHECK(sub, type, a, b), CHECK(mul, type, a, b))

static unsigned long overflows(void) {
    static const __int128 edges[] = {0, 1, -1, 2, -2, BIG, -BIG, BIG >> 36, BIG >> 37, -(BIG >> 37), (u128)-1 >> 1, (u128)1 << 127};
    unsigned long hash = 0;
    for (int i = 0; i < 144; i++) {
        __int128 a = edges[i / 12], b = edges[i % 12];
        EACH(__int128, a, b), EACH(u128, a, b), EACH(u128, (u128)a, (u128)b), EACH(__int128, (u128)a, b);
        EACH(long, a, (u128)b), EACH(unsigned char, (long)a, b), EACH(u128, (long)a, (unsigned long)b);
    }
    return hash;
}

static _Atomic __int128 counter = BIG;
static _Atomic long double real = 1.5;
static _Atomic struct odd { char bytes[3]; } odd;

int main(void) {
    printf("%d%d%d%d%d%d\n", classify(0), classify(-1), classify(BIG), classify(BIG + 7), classify(BIG >> 36), classify(BIG + 1));
    printf("%lx\n", overflows());
    counter += 2;
    __int128 expected = BIG, old = atomic_fetch_sub(&counter, 1);
    int missed = atomic_compare_exchange_strong(&counter, &expected, 0);
    int hit = atomic_compare_exchange_strong(&counter, &expected, 8);
    real *= 3;
    struct odd text = {"ab"};
    odd = text;
    text = atomic_exchange(&odd, (struct odd){"cd"});
    printf("%d %d %d %d %Lg %s\n", (int)(old - BIG), missed, hit, (int)counter, (long double)real, text.bytes);
}
