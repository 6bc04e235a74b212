// Bytes written at one width and read at another keep their little-endian places.
// whet opt --passes=sroa
// run: patch(1) == 1144220433
// run: exponent(1.0) == 1023
// CHECK-NOT: slot
unsigned patch(int change) {
    union {
        unsigned word;
        unsigned char bytes[4];
    } value;
    value.word = 0x44332211;
    if (change) value.bytes[1] = 0x6b;
    return value.word;
}

int exponent(double number) {
    union {
        double number;
        unsigned short parts[4];
    } value = {number};
    return value.parts[3] >> 4;
}
