// Of a variable and a constant length, the composite type has the constant one (C17 6.2.7p3).
#include <stdio.h>

int rows[2][3] = {{1, 2, 3}, {4, 5, 6}};
int length = 3, never;

int main(void) {
    printf("%d\n", (int) sizeof *(never ? (int (*)[length]) rows : rows));
    printf("%d\n", (never ? (int (*)[length]) rows : rows)[1][2]);
    printf("%d\n", (never ? rows : (int (*)[length]) rows)[1][2]);
    return 0;
}
