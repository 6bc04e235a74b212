// Some functions must not be inlined, and the remarks say why.
// whet opt -O2
// run: caller(4) == 12
__attribute__((noinline)) static int kept(int x) {
    return x + 1;
}

__attribute__((weak)) int replaceable(int x) {
    return x + 2;
}

static int scratch(int n) {
    volatile char room[n];
    room[0] = 1;
    return room[0];
}

int caller(int x) {
    int sum = kept(x); // remark: it is marked noinline
    sum += replaceable(x); // remark: the linker may replace it
    return sum + scratch(x); // remark: it needs a frame of its own
}
