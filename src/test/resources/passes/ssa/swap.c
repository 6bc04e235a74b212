// Variables that trade places in a loop become phis that act at once.
// whet opt --passes=ssa
// run: swapped(0) == 12
// run: swapped(3) == 21
// CHECK: phi
// CHECK-NOT: copy
int swapped(int times) {
    int a = 1, b = 2;
    while (times-- > 0) {
        int old = a;
        a = b;
        b = old;
    }
    return a * 10 + b;
}
