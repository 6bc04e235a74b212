// Pointers that may overlap are checked when the loop starts, so a recurrence still sees its own results.
// whet opt -O2
// run: apart(19) == 19
// run: recurrence(19) == 19
// CHECK: add i32x4
int cells[64];

__attribute__((noinline)) void increment(int *to, const int *from, int n) {
    for (int i = 0; i < n; i++) to[i] = from[i] + 1; // remark: vectorized the loop, 4 iterations at a time
}

int apart(int n) {
    int sum = 0;
    increment(cells + 32, cells, n);
    for (int i = 0; i < 32; i++) sum += cells[32 + i];
    return sum;
}

int recurrence(int n) {
    increment(cells + 1, cells, n);
    return cells[n];
}
