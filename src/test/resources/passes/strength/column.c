// Walking down a column needs no multiplication in the loop.
// whet opt -O2
// run: column(1, 3, 3) == 15
// CHECK: phi ptr
// CHECK-NOT: mul
int cells[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};

int column(int x, int width, int height) {
    int total = 0;
    for (int y = 0; y < height; y++) total += cells[y * width + x];
    return total;
}
