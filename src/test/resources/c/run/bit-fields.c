// Bit-fields keep their width and sign, and leave their neighbours alone, also when packed.
#include <stdio.h>
#include <string.h>

struct mixed {
    char before;
    int small : 3;
    unsigned flag : 1;
    _Bool truth : 1;
    long wide : 41;
    char after;
};

struct __attribute__((packed)) tight {
    unsigned char low : 3;
    long long whole : 64;
    int odd : 19;
    unsigned char guard;
};

struct huge {
    __int128 value : 100;
    unsigned rest : 5;
};

static void dump(const void *object, size_t size) {
    for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)object)[i]);
    putchar('\n');
}

int main(int argc, char **argv) {
    struct mixed m = {'a', -2, 1, 1, -5000000000, 'z'};
    printf("%c %d %d %d %ld %c\n", m.before, m.small, m.flag, m.truth, (long)m.wide, m.after);
    printf("%d\n", m.small = 12 + argc);
    printf("%d\n", m.flag++);
    m.small += 6;
    m.truth = 256;
    printf("%c %d %d %d %ld %c\n", m.before, m.small, m.flag, m.truth, (long)m.wide, m.after);

    struct tight t;
    memset(&t, 0xff, sizeof t);
    t.whole = 0x8123456789abcdef;
    t.odd = 70000 * argc;
    dump(&t, sizeof t);
    t.odd = -t.odd;
    t.low = 2;
    printf("%d %llx %d %d\n", t.low, t.whole, t.odd, t.guard);

    struct huge h = {-3, 17};
    h.value = (__int128)h.value << 70;
    printf("%ld %d\n", (long)((__int128)h.value >> 64), h.rest);
}
