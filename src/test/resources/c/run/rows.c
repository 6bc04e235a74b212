// What is known of an array, that it is in a union or is packed, holds for its rows too.
#include <stdio.h>

typedef int lanes __attribute__((vector_size(16)));

union matrix {
    float numbers[2][2];
    int bits[2][2];
};

struct __attribute__((packed)) odd {
    char first;
    lanes cells[2][2];
};

__attribute__((noinline)) int pun(union matrix *m, int i, int j) {
    m->bits[i][j] = 1;
    m->numbers[j][i] = 2.0f;
    return m->bits[i][j];
}

__attribute__((noinline)) int add(struct odd *p, int i, lanes more) { return (p->cells[i][i] + more)[i]; }

int main(void) {
    volatile int one = 1;
    union matrix m;
    static _Alignas(16) struct odd packed;
    printf("%x %d\n", pun(&m, one, one), add(&packed, one, (lanes){1, 2, 3, 4}));
}
