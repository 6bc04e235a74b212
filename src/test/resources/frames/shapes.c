// One function for each kind of prologue and epilogue.
#define APART __attribute__((noinline))

struct wide { long parts[5]; };

APART long in_red_zone(long a) {
    volatile long kept[4] = {a, 2, 3, 4};
    return kept[0] + kept[3];
}

APART long beyond_red_zone(int size) {
    volatile char buffer[100000];
    buffer[size] = 7;
    buffer[99999] = 1;
    return buffer[size] + buffer[99999];
}

APART long from_stack(long a, long b, long c, long d, long e, long f, int g, struct wide h, long double i) {
    return a + b + c + d + e + f + g + h.parts[4] + (long)i;
}

APART long misalignment(volatile char *address, long alignment) { return (long)address % alignment; }

APART long early_exit(long depth) {
    if (depth <= 0) return 1;
    return in_red_zone(depth) * early_exit(depth - 1) - early_exit(depth - 2) * depth;
}

APART long tail(long a) {
    if (a > 3) return in_red_zone(a);
    return early_exit(in_red_zone(a) - a);
}

// Arguments for the callee have to stay below what alloca takes.
APART long growing(int size) {
    _Alignas(64) volatile char aligned[3] = {1, 2, 3};
    long sum = misalignment(aligned, 64);
    for (int round = 1; round <= 2; round++) {
        volatile long numbers[size * round];
        numbers[0] = round;
        struct wide value = {{0, 0, 0, 0, sum}};
        sum += from_stack(1, 2, 3, 4, 5, 6, size, value, 2.5L);
        sum += numbers[0] + aligned[2] + misalignment((volatile char *)numbers, 8);
    }
    return sum;
}

long all_shapes(int size) { return beyond_red_zone(size) + tail(size) + tail(1) + growing(size); }
