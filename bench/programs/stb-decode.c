// stb_image, without SIMD: decodes a picture from PNG and from JPEG.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_SIMD
#include <stb/stb_image.h>

#include "picture.h"

static struct file png, jpeg;

static uint64_t decode(const struct file *file, int round, uint64_t checksum) {
    int width, height, channels;
    unsigned char *pixels = stbi_load_from_memory(file->bytes, file->size, &width, &height, &channels, CHANNELS);
    if (!pixels) abort();
    // Later rounds sample the pixels, so that the checksum does not outweigh the decoding.
    for (int i = 0; i < width * height * CHANNELS; i += round == 0 ? 1 : 61) checksum = mix(checksum, pixels[i]);
    stbi_image_free(pixels);
    return checksum;
}

int main(void) {
    unsigned char *pixels = paint();
    stbi_write_png_to_func(append, &png, WIDTH, HEIGHT, CHANNELS, pixels, WIDTH * CHANNELS);
    stbi_write_jpg_to_func(append, &jpeg, WIDTH, HEIGHT, CHANNELS, pixels, 85);
    uint64_t checksum = 0;
    for (int round = 0; round < 24; round++) checksum = decode(&jpeg, round, decode(&png, round, checksum));
    return report(checksum);
}
