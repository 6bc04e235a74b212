// Floating point: fast Fourier transforms, and a heat equation on a grid of floats.
#include <math.h>

#include "common.h"

enum { POINTS = 4096, SIDE = 200 };

typedef struct {
    double re, im;
} Complex;

static Complex twiddles[POINTS / 2];

static void reverse_bits(Complex *data, int n) {
    for (int i = 1, j = 0; i < n; i++) {
        int bit = n >> 1;
        for (; j & bit; bit >>= 1) j ^= bit;
        j |= bit;
        if (i < j) {
            Complex saved = data[i];
            data[i] = data[j];
            data[j] = saved;
        }
    }
}

static void transform(Complex *data, int n) {
    reverse_bits(data, n);
    for (int half = 1; half < n; half *= 2) {
        for (int start = 0; start < n; start += 2 * half) {
            for (int k = 0; k < half; k++) {
                Complex w = twiddles[k * (n / 2 / half)], even = data[start + k], odd = data[start + k + half];
                Complex turned = {odd.re * w.re - odd.im * w.im, odd.re * w.im + odd.im * w.re};
                data[start + k] = (Complex){even.re + turned.re, even.im + turned.im};
                data[start + k + half] = (Complex){even.re - turned.re, even.im - turned.im};
            }
        }
    }
}

static void diffuse(float to[][SIDE], float from[][SIDE], int side) {
    for (int y = 1; y < side - 1; y++) {
        for (int x = 1; x < side - 1; x++) {
            float around = from[y - 1][x] + from[y + 1][x] + from[y][x - 1] + from[y][x + 1];
            to[y][x] = from[y][x] + 0.2f * (around - 4 * from[y][x]);
        }
    }
}

int main(void) {
    static Complex data[POINTS];
    static float grids[2][SIDE][SIDE];
    for (int k = 0; k < POINTS / 2; k++) {
        twiddles[k] = (Complex){cos(2 * M_PI * k / POINTS), -sin(2 * M_PI * k / POINTS)};
    }
    for (int i = 0; i < SIDE * SIDE; i++) grids[0][i / SIDE][i % SIDE] = 1 + (float)random_fraction();
    uint64_t checksum = 0;
    for (int round = 0; round < 7000; round++) {
        for (int i = 0; i < POINTS; i++) data[i] = (Complex){random_fraction(), 0};
        transform(data, POINTS);
        checksum = mix_bytes(checksum, &data[round % POINTS], sizeof(Complex));
        diffuse(grids[!(round % 2)], grids[round % 2], SIDE - round % 3);
    }
    return report(mix_bytes(checksum, grids, sizeof grids));
}
