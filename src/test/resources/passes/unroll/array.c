// Unrolling gives the array constant indices, so that it needs no memory. An early exit still works.
// whet opt -O2
// run: weigh(2) == 12
// run: first_above(5) == 3
// run: first_above(50) == -1
// CHECK-NOT: slot
int weigh(int x) {
    int parts[4], sum = 0;
    for (int i = 0; i < 4; i++) parts[i] = x * i; // remark: unrolled the loop's 4 iterations
    for (int i = 0; i < 4; i++) sum += parts[i];
    return sum;
}

int first_above(int limit) {
    for (int i = 0; i < 5; i++) {
        if (i * i > limit) return i;
    }
    return -1;
}
