// The high half of a 64-bit product is one operation, and the unused low half goes.
// whet opt -O2 --target=wide-integers
// run: high(-1, 16) == 15
// CHECK: function @high
// CHECK-NOT: i128
// CHECK-NOT: = mul
// CHECK: umulh i64
// CHECK-NEXT: return
unsigned long high(unsigned long a, unsigned long b) { return (unsigned __int128)a * b >> 64; }
