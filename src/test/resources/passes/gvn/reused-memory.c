// A store may give allocated memory a new type, so no pass moves an access past a later store of another type.
// whet opt -O2
// run: promoted() == 1
// run: packed_loads() == 4
// run: packed_stores() == 5
// run: widened() == 2080
// run: rewritten() == 2
#include <stdlib.h>
#include <string.h>
#define APART __attribute__((noinline))

APART void count_then_mark(int *count, float *mark, int n) {
    for (int i = 0; i < n; i++) {
        *count = i;
        *mark = 1;
    }
}

int promoted(void) {
    float *memory = malloc(sizeof(float));
    count_then_mark((int *) memory, memory, 3);
    return *memory;
}

APART void read_around(double *restrict out, double *in, long *reused) {
    double first = in[0];
    *reused = 5;
    double second = in[1];
    out[0] = first * 3 + 1;
    out[1] = second * 3 + 1;
}

int packed_loads(void) {
    double out[2], *memory = malloc(sizeof out);
    memory[0] = memory[1] = 1;
    read_around(out, memory, (long *) memory);
    return out[0];
}

APART void write_around(double *out, long *reused, double *in, double scale) {
    double first = in[0], second = in[1];
    out[0] = first * scale + 1;
    *reused = 5;
    out[1] = second * scale + 1;
}

int packed_stores(void) {
    double in[2] = {1, 2};
    long *memory = malloc(sizeof in);
    write_around((double *) memory, memory, in, 3);
    return *memory;
}

APART int overwrite_behind(float *behind, int *ahead, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) {
        behind[i] = 1.5f;
        sum += ahead[i];
    }
    return sum;
}

int widened(void) {
    int *memory = malloc(65 * sizeof(int));
    for (int i = 0; i <= 64; i++) memory[i] = i;
    return overwrite_behind((float *) memory, memory + 1, 64);
}

APART long retype(long *whole, double *real, void *bytes) {
    long bits;
    *whole = 1;
    *real = 0x2p-1074;
    memcpy(&bits, bytes, sizeof bits);
    *(long *) bytes = bits;
    return *whole;
}

int rewritten(void) {
    void *memory = malloc(sizeof(long));
    return retype(memory, memory, memory);
}
