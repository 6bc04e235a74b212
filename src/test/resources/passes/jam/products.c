// whet opt -O2
// Lengths on either side of a multiple of four leave the original nest one to four iterations.
// run: fill() == 0
// run: product(1) == 1
// run: product(4) == 180
// run: product(5) == 425
// run: product(11) == 9196
// run: accumulate(9) == 4185
// run: running(10) == 6655
// run: recurrence(6) == 89
// run: triangle(9) == 1815
static double a[16], b[256], c[16];

int fill(void) {
    for (int i = 0; i < 256; i++) b[i] = i % 16 + i / 16 + 1;
    for (int i = 0; i < 16; i++) a[i] = i + 1;
    return 0;
}

static long total(long n) {
    long sum = 0;
    for (long j = 0; j < n; j++) sum += (long) c[j], c[j] = 0;
    return sum;
}

long product(long n) {
    for (long j = 0; j < n; j++) {
        double sum = 0;
        for (long k = 0; k < n; k++) sum += a[k] * b[k * 16 + j]; // remark: ran this loop for 4 outer iterations
        c[j] = sum;
    }
    return total(n);
}

// Each iteration reads and writes an element of its own.
long accumulate(long n) {
    for (long j = 0; j < n; j++) {
        for (long k = 0; k < n; k++) c[j] += a[k] * b[k * 16 + j]; // remark: ran this loop for 4 outer iterations
    }
    return total(n);
}

// A value that the outer loop carries is only needed after the inner one.
long running(long n) {
    double carried = 0;
    for (long j = 0; j < n; j++) {
        double sum = j;
        for (long k = 0; k < n; k++) sum += b[k * 16 + j]; // remark: ran this loop for 4 outer iterations
        carried = carried + sum * (j + 1);
    }
    return (long) carried;
}

// These two must stay: one reads what the iteration before stored, and the other's length varies.
long recurrence(long n) {
    c[0] = 1;
    for (long j = 0; j < n; j++) {
        double sum = j;
        for (long k = 0; k < n; k++) sum += c[k];
        c[j] = sum;
    }
    return total(n);
}

long triangle(long n) {
    for (long j = 0; j < n; j++) {
        double sum = 0;
        for (long k = 0; k <= j; k++) sum += a[k] * b[k * 16 + j];
        c[j] = sum;
    }
    return total(n);
}
