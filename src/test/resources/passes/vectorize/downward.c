// A loop that counts down is vectorized too, and moving an array up by one element still works.
// whet opt -O2
// run: shifted(19) == 1818
int cells[32];

__attribute__((noinline)) void move(int *to, const int *from, int n) {
    for (int i = n - 1; i >= 0; i--) to[i] = from[i] + i * 100; // remark: vectorized the loop
}

int shifted(int n) {
    for (int i = 0; i < n; i++) cells[i] = i;
    move(cells + 1, cells, n);
    return cells[n];
}
