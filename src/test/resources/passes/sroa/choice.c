// Two variables of which a pointer picks one still become registers.
// whet opt -O2
// run: bump_smaller(3, 9) == 49
// run: bump_smaller(9, 3) == 94
// CHECK-NOT: slot
int bump_smaller(int a, int b) {
    int *smaller = a < b ? &a : &b;
    ++*smaller;
    return a * 10 + b;
}
