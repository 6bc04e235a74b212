// Seeded arguments for intrinsics, and a digest of what they give. IntrinsicsTest generates the calls.
#include <stdio.h>
#include <string.h>
#include <x86intrin.h>

static unsigned long state, digest;
static int with_nans;
static unsigned char memory[32] __attribute__((aligned(16)));

static unsigned long next(void) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 31;
}

// Often small or at the edge of a range. Only one NaN occurs, since compilers may commute an addition of two.
static double number(void) {
    static const double edges[] = {0, -0.0, 1, 1, 2.5, -3.5, 1e-40, 3e9, -3e9, 1e19, 1e300, __builtin_inf()};
    unsigned choice = next() % 32;
    if (choice == 31 && with_nans) return __builtin_nan("");
    return choice < 12 ? edges[choice] : (int) next() / 32768.0;
}

static long long word(void) {
    static const unsigned long edges[] = {0, -1, 0x8000800080008000, 0x7f807fff80000000};
    unsigned choice = next() % 12;
    return choice < 4 ? edges[choice] : choice < 6 ? next() % 70 : next();
}

static __m128 floats(void) {
    __m128 v;
    for (int i = 0; i < 4; i++) v[i] = number();
    return v;
}

static __m128d doubles(void) {
    __m128d v;
    for (int i = 0; i < 2; i++) v[i] = number();
    return v;
}

static __m128i integers(void) {
    __m128i v;
    for (int i = 0; i < 2; i++) v[i] = word();
    return v;
}

static void *buffer(void) {
    for (int i = 0; i < 32; i++) memory[i] = next() % 127;
    return memory;
}

static void absorb(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) digest = (digest ^ ((const unsigned char *) data)[i]) * 0x100000001b3;
}

#define RESULT(call) { __typeof__(call) result = call; absorb(&result, sizeof result); }
#define EFFECT(call) call;

static void run(const char *name, void (*test)(void)) {
    state = digest = 1;
    // gcc's comparisons that give an int show the flags of a NaN, against Intel's description.
    with_nans = !strstr(name, "comi");
    for (int round = 0; round < 100; round++) {
        test();
        absorb(memory, sizeof memory);
    }
    printf("%s %lx\n", name, digest);
}
