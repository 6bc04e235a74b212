// A parameter that every call gives the same constant disappears, unless the function's address is taken.
// whet opt --passes=ssa,arguments
// run: both(2) == 23
// CHECK: @scale(%x)
// CHECK: @shared(%x, 3)
static int scale(int x, int by) {
    return x * by;
}

static int shared(int x, int by) {
    return x * by;
}

int (*hook)(int, int) = shared;

int both(int x) {
    return scale(x, 3) + scale(1, 3) + shared(x, 3) + hook(x, 4);
}
