// Bytes move together in either order, but not across a write that may change them.
// whet opt -O1
// run: little(1) == 0x05040302
// run: big(1) == 0x0203
// run: swap(0x01020304) == 0x04030201
// run: interrupted(1) == 0x0901
// run: put(0x0a0b0c0d) == 0x0a0d
unsigned char bytes[] = {1, 2, 3, 4, 5, 6, 7, 8}, scratch[8];

// CHECK: @little
// CHECK-NOT: load i8
// CHECK: load i32
unsigned little(long at) {
    const unsigned char *p = bytes + at;
    return p[0] | p[1] << 8 | p[2] << 16 | (unsigned)p[3] << 24;
}

// CHECK: @big
// CHECK: load i16
// CHECK-NEXT: bswap i16
unsigned big(long at) { return (bytes[at] << 8) + bytes[at + 1]; }

// CHECK: @swap
// CHECK-NOT: shl
// CHECK: bswap i32
// CHECK-NEXT: return
unsigned swap(unsigned x) { return x >> 24 | (x >> 8 & 0xff00) | (x & 0xff00) << 8 | x << 24; }

// CHECK: @interrupted
// CHECK-NOT: load i16
unsigned interrupted(long at) {
    unsigned low = bytes[0];
    bytes[at] = 9;
    unsigned both = low | bytes[1] << 8;
    bytes[at] = 2;
    return both;
}

// CHECK: @store_big
// CHECK: bswap i32
// CHECK-NEXT: store
// CHECK-NEXT: return
__attribute__((noinline)) void store_big(unsigned char *p, unsigned x) {
    p[0] = x >> 24;
    p[1] = x >> 16;
    p[2] = x >> 8;
    p[3] = x;
}

unsigned put(unsigned x) {
    store_big(scratch, x);
    return scratch[0] * 256 + scratch[3];
}

// CHECK: @store_tag
// CHECK: store %p, i32 1952802935
void store_tag(char *p) {
    p[3] = 't';
    p[0] = 'w';
    p[1] = 'h';
    p[2] = 'e';
}
