#include <stdio.h>

enum { SIZE = 12 };
static long column[SIZE], rising[24], falling[24], solutions;

static void place(long row) {
    if (row == SIZE) {
        solutions++;
        return;
    }
    for (long c = 0; c < SIZE; c++) {
        if (!column[c] && !rising[row + c] && !falling[row - c + SIZE]) {
            column[c] = rising[row + c] = falling[row - c + SIZE] = 1;
            place(row + 1);
            column[c] = rising[row + c] = falling[row - c + SIZE] = 0;
        }
    }
}

int main(void) {
    while (solutions < 50000) place(0);
    printf("%ld\n", solutions);
}
