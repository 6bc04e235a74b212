// The product is ready last, so the other operands are added first.
// whet opt --passes=gvn,balance
// run: late(2, 3, 4, 5) == 15
// CHECK: add i32 {{%c, %d|%d, %c}}
unsigned late(unsigned a, unsigned b, unsigned c, unsigned d) {
    return a * b + c + d;
}
