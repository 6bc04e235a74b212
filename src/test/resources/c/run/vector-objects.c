// Vectors as objects: initializers, casts, subscripts, members, arguments and results.
#include <stdarg.h>
#include <stdio.h>

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef int pair __attribute__((vector_size(8)));
typedef long wide __attribute__((vector_size(32)));
typedef int loose __attribute__((vector_size(16), aligned(1)));

static const ints counting = {1, 2, 3};
static ints table[] = {{1, 2, 3, 4}, 5, 6, 7, 8, (ints) {9}};
static pair halves = (pair) 0x200000001L;
static struct { char tag; wide lanes; } record = {'r', {1, 2, 3, 4}};

static void show(ints v) {
    printf("%d %d %d %d\n", v[0], v[1], v[2], v[3]);
}

static __attribute__((noinline)) wide scale(wide v, pair by) {
    return v * (wide) {by[0], by[1], by[0], by[1]};
}

static ints total(int count, ...) {
    va_list list;
    va_start(list, count);
    ints sum = {};
    while (count--) sum += va_arg(list, ints);
    va_end(list);
    return sum;
}

int main(int count, char **words) {
    for (unsigned i = 0; i < sizeof table / sizeof *table; i++) show(table[i]);
    ints v = {count, count + 1}, old = v++;
    v[2] += 40;
    show(count ? v : old);
    show(old = (ints) {old[1], old[0], 7, count});
    show(total(10, v, v, v, v, v, v, v, v, old, counting));
    union { ints whole; short parts[8]; long halves[2]; } u = {v};
    u.parts[1] = 1;
    u.halves[1] += count;
    show(u.whole);
    show((ints) (__int128) u.whole >> 1);
    show(__builtin_shufflevector(v, old, 7, 0, 5, 2));
    show(__builtin_shufflevector(halves, halves, 1, 0, 3, 3));
    show(__builtin_convertvector((floats) {1.5, -2.5, count, 4} * 2, ints));
    show(__builtin_convertvector(scale(record.lanes, halves + count), ints));
    char bytes[20] = {0, 1, 0, 0, 0, 2};
    *(loose *) (bytes + count) += v;
    show(*(loose *) (bytes + count));
    printf("%lx %zu %zu %d\n", (long) halves, sizeof record, __alignof__(pair), (v + old)[count]);
}
