// What C's promotions and idioms lower to ends in the normal form.
// whet opt -O1
// run: is_digit(48) == 1
// run: is_digit(58) == 0
// run: rotate(-2147483647, 1) == 3
// run: rotate(5, 0) == 5
// run: rotate_wide(1, 63) == -9223372036854775808
// run: narrow(100, 100) == -56
// run: high_half(7, 9) == 7

// CHECK: @is_digit
// CHECK: add i32 {{.*}}, -48
// CHECK-NEXT: ult i32 {{.*}}, 10
int is_digit(int c) { return (c >= '0') & (c <= '9'); }

// CHECK: @rotate
// CHECK: rotl i32
// CHECK-NEXT: return
unsigned rotate(unsigned x, unsigned n) { return x << (n & 31) | x >> (-n & 31); }

// CHECK: @rotate_wide
// CHECK: rotl i64
// CHECK-NEXT: return
unsigned long rotate_wide(unsigned long x, int n) { return x << n | x >> (64 - n); }

// CHECK: @narrow
// CHECK: add i8
int narrow(int a, int b) {
    signed char x = a, y = b;
    return (signed char)(x + y);
}

// CHECK: @high_half
// CHECK-NOT: shl
// CHECK: return %high
unsigned high_half(unsigned high, unsigned low) { return ((unsigned long)high << 32 | low) >> 32; }
