// A mode that the loop never changes is tested once, and each copy of the loop is then vectorized.
// whet opt -O3
// run: filled(0, 9) == 3
// run: filled(1, 9) == 11
// run: filled(1, 0) == 0
// CHECK: i32x4
int first[16], second[16];

int filled(int mode, int count) {
    for (int i = 0; i < count; i++) {
        if (mode) { // remark: moved this test in front of the loop
            first[i] += i;
        } else {
            second[i] += 3;
        }
    }
    return count ? first[8] + second[8] : 0;
}
