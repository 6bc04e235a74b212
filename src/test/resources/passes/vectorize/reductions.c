// Integer sums and maxima are split among lanes. A floating-point sum keeps its order.
// whet opt -O2
// run: total(20) == 455
// run: total(16) == 255
// run: greatest(20) == 200
// run: ordered(4) == 1.0
// CHECK: umax i8x16
unsigned char bytes[20] = {1, 2, 4, 8, 16, 32, 64, 128, [17] = 200};
float terms[4] = {1e8f, 1, -1e8f, 1};

int total(int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) sum += bytes[i]; // remark: 16 iterations at a time
    return sum;
}

int greatest(int n) {
    unsigned char best = 0;
    for (int i = 0; i < n; i++) {
        if (bytes[i] > best) best = bytes[i];
    }
    return best;
}

float ordered(int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += terms[i]; // remark: would reorder floating-point arithmetic
    return sum;
}
