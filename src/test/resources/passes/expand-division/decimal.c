// A quotient and a remainder by one constant share a multiplication.
// whet opt -O2
// run: fold(-1234) == -127
// run: fold(2147483647) == 214748371
// CHECK-NOT: sdiv
// CHECK: mul i64
// CHECK-NOT: mul i64
// CHECK-NOT: srem
int fold(int n) { return n / 10 + n % 10; } // remark: divides by 10 without a division
