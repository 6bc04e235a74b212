// An internal table that is never written is constant; one that is written through a pointer is not.
// whet opt -O2
// run: fixed() == 20
// run: changed() == 5
// CHECK: function @fixed
// CHECK-NOT: load
// CHECK: return 20
static int table[] = {10, 20};
static int lent = 1;
int *pointer = &lent;

int fixed(void) {
    return table[1];
}

int changed(void) {
    *pointer = 5;
    return lent;
}
