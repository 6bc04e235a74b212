// A recursive fold gets a copy for each callback, and no indirect call is left in them.
// whet opt -O2
// run: both() == 2410
// CHECK-NOT: call i32 %
static int cells[] = {1, 2, 3, 4};

static int add(int a, int b) {
    return a + b;
}

static int multiply(int a, int b) {
    return a * b;
}

static int fold(const int *from, int count, int (*combine)(int, int)) {
    if (count == 1) return *from;
    return combine(fold(from, count / 2, combine), fold(from + count / 2, count - count / 2, combine));
}

int both(void) {
    int product = fold(cells, 4, multiply); // remark: called a copy of 'fold'
    return product * 100 + fold(cells, 4, add);
}
