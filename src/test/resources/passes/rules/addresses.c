// A constant in an index ends as the load's offset, unless the index may wrap.
// whet opt -O1

// CHECK: @next
// CHECK: load i32 {{.*}}+8
int next(int *a, int i) { return a[i + 2]; }

// CHECK: @wrapping
// CHECK: add i32 {{.*}}, 2
int wrapping(int *a, unsigned i) { return a[i + 2]; }

// Distinct variables have distinct addresses, but a weak one may be absent.
int one, other;
extern int maybe __attribute__((weak));

// CHECK: @distinct
// CHECK: return 1
int distinct(void) { return &one != &other && &one != 0; }

// CHECK: @present
// CHECK: ne ptr @maybe
int present(void) { return &maybe != 0; }
