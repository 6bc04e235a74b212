// Loops over pixels: conversion to grey, blurring, edge detection, histogram equalization, blending and scaling.
#include "common.h"

typedef struct {
    int width, height;
    uint8_t *pixels;
} Plane;

static Plane new_plane(int width, int height) {
    return (Plane){width, height, calloc(width, height)};
}

static uint8_t *row(Plane plane, int y) {
    return plane.pixels + (size_t)y * plane.width;
}

static void to_grey(Plane grey, const uint8_t *colours) {
    for (int i = 0; i < grey.width * grey.height; i++) {
        grey.pixels[i] = (77 * colours[3 * i] + 150 * colours[3 * i + 1] + 29 * colours[3 * i + 2]) >> 8;
    }
}

static void blur(Plane to, Plane from, uint16_t *sums) {
    for (int y = 1; y < from.height - 1; y++) {
        const uint8_t *above = row(from, y - 1), *middle = row(from, y), *below = row(from, y + 1);
        for (int x = 0; x < from.width; x++) sums[x] = above[x] + 2 * middle[x] + below[x];
        uint8_t *out = row(to, y);
        for (int x = 1; x < from.width - 1; x++) out[x] = (sums[x - 1] + 2 * sums[x] + sums[x + 1] + 8) >> 4;
    }
}

static void find_edges(Plane to, Plane from) {
    for (int y = 1; y < from.height - 1; y++) {
        const uint8_t *above = row(from, y - 1), *middle = row(from, y), *below = row(from, y + 1);
        uint8_t *out = row(to, y);
        for (int x = 1; x < from.width - 1; x++) {
            int rising = above[x + 1] - below[x - 1], falling = below[x + 1] - above[x - 1];
            int across = falling + rising + 2 * (middle[x + 1] - middle[x - 1]);
            int down = falling - rising + 2 * (below[x] - above[x]);
            int strength = abs(across) + abs(down);
            out[x] = strength > 255 ? 255 : strength;
        }
    }
}

static void equalize(Plane plane) {
    int size = plane.width * plane.height;
    long counts[256] = {0}, below = 0;
    uint8_t levels[256];
    for (int i = 0; i < size; i++) counts[plane.pixels[i]]++;
    for (int level = 0; level < 256; level++) levels[level] = (below += counts[level]) * 255 / size;
    for (int i = 0; i < size; i++) plane.pixels[i] = levels[plane.pixels[i]];
}

static void blend(Plane onto, Plane top, Plane opacity) {
    for (int i = 0; i < onto.width * onto.height; i++) {
        int alpha = opacity.pixels[i];
        onto.pixels[i] = (top.pixels[i] * alpha + onto.pixels[i] * (255 - alpha) + 127) / 255;
    }
}

// Positions have 16 bits of fraction, of which the top 8 weigh the four neighbours.
static void shrink(Plane to, Plane from) {
    int step_x = ((from.width - 1) << 16) / to.width, step_y = ((from.height - 1) << 16) / to.height;
    for (int y = 0; y < to.height; y++) {
        const uint8_t *upper = row(from, y * step_y >> 16), *lower = upper + from.width;
        int down = y * step_y >> 8 & 255;
        for (int x = 0; x < to.width; x++) {
            int left = x * step_x >> 16, across = x * step_x >> 8 & 255;
            int top = upper[left] * (256 - across) + upper[left + 1] * across;
            int bottom = lower[left] * (256 - across) + lower[left + 1] * across;
            row(to, y)[x] = (top * (256 - down) + bottom * down) >> 16;
        }
    }
}

int main(void) {
    int width = 600 + random_below(80), height = 440 + random_below(80);
    uint8_t *colours = malloc(3 * width * height);
    for (int i = 0; i < 3 * width * height; i++) colours[i] = i / 3 % width / 4 + i / width / 16 + random_below(24);
    Plane grey = new_plane(width, height), smooth = new_plane(width, height), edges = new_plane(width, height);
    Plane small = new_plane(width / 3, height / 3);
    uint16_t *sums = malloc(width * sizeof *sums);
    uint64_t checksum = 0;
    for (int frame = 0; frame < 200; frame++) {
        colours[random_below(3 * width * height)] = frame;
        to_grey(grey, colours);
        blur(smooth, grey, sums);
        find_edges(edges, smooth);
        equalize(smooth);
        blend(smooth, grey, edges);
        shrink(small, smooth);
        checksum = mix_bytes(checksum, small.pixels, small.width * small.height);
    }
    return report(checksum);
}
