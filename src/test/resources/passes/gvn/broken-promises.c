// Neither `restrict` pointers that trade places, nor `malloc` with a deallocator, say that two accesses are apart.
// whet opt -O2
// run: traded() == 15
// run: retained() == 2
#define APART __attribute__((noinline))

APART int relax(int *restrict from, int *restrict to, int other) {
    for (int round = 0; round < 3; round++) {
        to[0] = from[0] + from[other];
        to[1] = from[1] * 2;
        int *spare = from;
        from = to;
        to = spare;
    }
    return from[0];
}

int traded(void) {
    int first[2] = {1, 2}, second[2];
    return relax(first, second, 1);
}

int references;

void release(int *object) { references--; }

APART __attribute__((malloc(release))) int *retain(int *object) {
    references++;
    return object;
}

int retained(void) {
    int object, *same = retain(&object);
    object = 1;
    *same = 2;
    return object;
}
