// Switches with ranges, jumps into loops, computed goto, and conditions with effects.
#include <stdio.h>

void never_defined(void);

static int classify(unsigned value) {
    switch (value) {
    case 0: return 0;
    case 1 ... 9: return 1;
    case 0x7ffffff0 ... 0x8000000f: return 2;
    case 0xffffffff: return 3;
    default: return 4;
    }
}

static int unrolled(int count) {
    int total = 0, rounds = (count + 2) / 3;
    switch (count % 3) {
    case 0: do { total += 1;
    case 2:      total += 10;
    case 1:      total += 100;
            } while (--rounds > 0);
    }
    return total;
}

static int run(const char *program) {
    static const void *const handlers[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *handlers[*program++];
increment:
    value++;
    goto *handlers[*program++];
twice:
    value *= 2;
    goto *handlers[*program++];
stop:
    return value;
}

static int calls;
static int note(int value) {
    calls = calls * 10 + value + 1;
    return value;
}

int main(int argc, char **argv) {
    unsigned probes[] = {0, 9, 10, 0x7fffffff, 0x80000000, 0x80000010, 0xffffffff};
    for (int i = 0; i < 7; i++) printf("%d", classify(probes[i]));
    printf(" %d %d\n", unrolled(7), run("\1\2\2\1"));

    int value = (note(0) && note(1)) || !(note(2) ? note(0) : note(3));
    printf("%d %d\n", value, calls);
    if (__builtin_expect(argc > 5 || !argv, 0)) puts("wrong");
    if (sizeof(int) == 3 && argc) never_defined();

    int found = ({
        int i = 0;
        while (i * i < 50) i++;
        i;
    });
    for (int i = 0; i < 4; i++) found += ({ if (i == 1) continue; if (i == 3) break; 100; });
    printf("%d\n", found);
}
