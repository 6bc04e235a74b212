// A picture for the stb workloads, and memory to write its files to.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include "common.h"

enum { WIDTH = 800, HEIGHT = 600, CHANNELS = 3 };

struct file {
    unsigned char bytes[2 * WIDTH * HEIGHT * CHANNELS];
    int size;
};

static void append(void *context, void *data, int size) {
    struct file *file = context;
    memcpy(file->bytes + file->size, data, size);
    file->size += size;
}

// Gradients, rings and a little noise.
static unsigned char *paint(void) {
    unsigned char *pixels = malloc(WIDTH * HEIGHT * CHANNELS), *pixel = pixels;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int dx = x - WIDTH / 2, dy = y - HEIGHT / 3;
            *pixel++ = x / 4 + random_below(4);
            *pixel++ = (dx * dx + dy * dy) / 300;
            *pixel++ = (x / 40 + y / 40) % 2 ? 200 : y / 3;
        }
    }
    return pixels;
}
