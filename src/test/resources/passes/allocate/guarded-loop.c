// The result for an empty range is set before the guard, so skipping the loop needs no block of its own.
// whet opt -O2 --target=layout
// CHECK: function @total
// CHECK: %rax = copy i32 0
// CHECK: x64.branch
// CHECK-NOT: %rax = copy
int total(const int *a, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) sum = sum * 3 + a[i];
    return sum;
}
