// A counter that only feeds itself is dead; a volatile read is not.
// whet opt --passes=ssa,dce
// run: count(3) == 3
// CHECK-NOT: mul
// CHECK: load volatile
// CHECK-NOT: mul
volatile int port;

int count(int limit) {
    unsigned unused = 1;
    int i;
    for (i = 0; i < limit; i++) {
        unused *= 7;
        port;
    }
    return i;
}
