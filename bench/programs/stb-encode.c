// stb_image_write: encodes a picture as PNG and as JPEG.
#include "picture.h"

static struct file file;

int main(void) {
    unsigned char *pixels = paint();
    uint64_t checksum = 0;
    for (int round = 0; round < 4; round++) {
        file.size = 0;
        stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, CHANNELS, pixels, WIDTH * CHANNELS);
        for (int quality = 55 + round; quality < 100; quality += 20) {
            stbi_write_jpg_to_func(append, &file, WIDTH, HEIGHT, CHANNELS, pixels, quality);
        }
        checksum = mix_bytes(checksum, file.bytes, file.size);
    }
    return report(checksum);
}
