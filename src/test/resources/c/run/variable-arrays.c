// The size of a variable-length array is fixed where its declarator is reached, and evaluated once.
#include <stdio.h>

static int calls;
static int next(void) { return ++calls; }

static int corner(int rows, int columns, int matrix[*][*]);
static int corner(int rows, int columns, int matrix[rows][columns]) {
    columns = 0;
    return matrix[rows - 1][sizeof *matrix / sizeof(int) - 1];
}

static int old_style(matrix, n) int n; char matrix[][n]; { return sizeof *matrix; }

int main(void) {
    int n = 3;
    typedef int row[n];
    n = 5;
    row matrix[2];
    for (int i = 0; i < 6; i++) matrix[i / 3][i % 3] = i;
    printf("%d %d %d\n", (int) sizeof(row), (int) sizeof matrix, corner(2, 3, matrix));

    row *cursor = matrix;
    cursor++;
    printf("%d %d %d\n", (*cursor)[1], (int) (cursor - matrix), ((int (*)[n - 3]) matrix)[2][0]);

    int size = sizeof(char[next()]);
    size += sizeof(char (*)[next()]);
    size += sizeof matrix[next() - 2];
    printf("%d %d\n", size, calls);

    __typeof__(char[next()]) first, second;
    printf("%d %d %d %d\n", (int) sizeof first, (int) sizeof second, calls, old_style(0, 7));

    for (int i = 1; i < 4; i++) {
        long growing[i][i];
        printf("%d ", (int) sizeof growing);
    }
    printf("\n");
    return 0;
}
