// What the programs share: repeatable random numbers, and a checksum to print.
#ifndef COMMON_H
#define COMMON_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t random_state = 0x2545F4914F6CDD1D;

static inline uint32_t random_next(void) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(random_state >> 32);
}

// A number from 0 to limit - 1.
static inline int random_below(int limit) {
    return (int)((uint64_t)random_next() * (uint32_t)limit >> 32);
}

// A number from 0 up to 1.
static inline double random_fraction(void) {
    return random_next() / 4294967296.0;
}

static inline uint64_t mix(uint64_t checksum, uint64_t value) {
    return (checksum ^ value) * 0x100000001B3 + (checksum >> 47);
}

static inline uint64_t mix_bytes(uint64_t checksum, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) checksum = mix(checksum, bytes[i]);
    return checksum;
}

static inline int report(uint64_t checksum) {
    printf("%016llx\n", (unsigned long long)checksum);
    return 0;
}

// Fills a buffer with lines of made-up words, some far more common than others, and ends it with a zero.
static inline void make_text(char *text, size_t size) {
    static const char *const syllables[] = {"an", "ber", "co", "dil", "e", "for", "ga", "hin", "is", "ju", "ka", "lo",
                                            "men", "o", "pra", "qui", "re", "st", "the", "un", "vo", "wy", "xe", "z"};
    size_t length = 0;
    while (length + 16 < size) {
        int word = random_below(1 + random_below(1 + random_below(60000)));
        do {
            for (const char *letter = syllables[word % 24]; *letter; letter++) text[length++] = *letter;
            word /= 24;
        } while (word > 0);
        text[length++] = random_below(10) == 0 ? '\n' : ' ';
    }
    memset(text + length, 0, size - length);
}

#endif
