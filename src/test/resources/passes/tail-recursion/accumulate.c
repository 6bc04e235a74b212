// Final recursive calls become loops, also when their arguments trade places or their result is multiplied.
// whet opt --passes=cfg,ssa,dce,tail-recursion
// run: divisor(48, 18) == 6
// run: factorial(5) == 120
// CHECK-NOT: call
int divisor(int a, int b) {
    if (b == 0) return a;
    return divisor(b, a % b);
}

int factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1);
}
