// Floating point: matrix multiplication and Gaussian elimination.
#include <math.h>

#include "common.h"

static void multiply(int n, double *product, const double *a, const double *b) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
            product[i * n + j] = sum;
        }
    }
}

static void swap_rows(int n, double *m, int first, int second) {
    for (int j = 0; j < n; j++) {
        double saved = m[first * n + j];
        m[first * n + j] = m[second * n + j];
        m[second * n + j] = saved;
    }
}

// Makes the matrix triangular, and returns the logarithm of the size of its determinant.
static double eliminate(int n, double *m) {
    double logarithm = 0;
    for (int column = 0; column < n; column++) {
        int pivot = column;
        for (int row = column + 1; row < n; row++) {
            if (fabs(m[row * n + column]) > fabs(m[pivot * n + column])) pivot = row;
        }
        swap_rows(n, m, column, pivot);
        for (int row = column + 1; row < n; row++) {
            double factor = m[row * n + column] / m[column * n + column];
            for (int j = column; j < n; j++) m[row * n + j] -= factor * m[column * n + j];
        }
        logarithm += log(fabs(m[column * n + column]));
    }
    return logarithm;
}

int main(void) {
    uint64_t checksum = 0;
    for (int n = 100; n < 215; n++) {
        double *a = malloc(3 * n * n * sizeof(double)), *b = a + n * n, *product = b + n * n;
        for (int i = 0; i < 2 * n * n; i++) a[i] = random_fraction() - 0.5;
        multiply(n, product, a, b);
        double results[] = {eliminate(n, product), eliminate(n, a), eliminate(n, b)};
        checksum = mix_bytes(checksum, results, sizeof results);
        free(a);
    }
    return report(checksum);
}
