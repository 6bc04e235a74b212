// A small recursive function is inlined into itself, and equal calls of it are shared.
// whet opt -O2
// run: fibonacci(15) == 610
// run: ackermann(2, 3) == 9
// CHECK: no_reads
int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

int ackermann(int m, int n) {
    if (m == 0) return n + 1;
    return n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}
