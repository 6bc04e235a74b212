// Strings and bits: LZ77 compression with hash chains, decompression, and a table-driven CRC.
#include "common.h"

enum { TEXT_SIZE = 1 << 20, WINDOW_BITS = 14, WINDOW = 1 << WINDOW_BITS, HASHES = 1 << 13, SHORTEST = 3, LONGEST = 34 };

typedef struct {
    unsigned char *next;
    uint64_t pending;
    int count;
} Bits;

static void put_bits(Bits *bits, unsigned value, int count) {
    bits->pending |= (uint64_t)value << bits->count;
    for (bits->count += count; bits->count >= 8; bits->count -= 8) {
        *bits->next++ = (unsigned char)bits->pending;
        bits->pending >>= 8;
    }
}

static unsigned get_bits(Bits *bits, int count) {
    for (; bits->count < count; bits->count += 8) bits->pending |= (uint64_t)*bits->next++ << bits->count;
    unsigned value = bits->pending & ((1u << count) - 1);
    bits->pending >>= count;
    bits->count -= count;
    return value;
}

static int newest[HASHES], older[WINDOW];

static int hash_at(const unsigned char *text) {
    return (text[0] << 8 ^ text[1] << 4 ^ text[2]) % HASHES;
}

static int longest_match(const unsigned char *text, int at, int limit, int *distance) {
    int best = 0, candidate = newest[hash_at(text + at)];
    for (int tries = 0; tries < 12 && candidate > 0 && at - candidate < WINDOW; tries++) {
        int length = 0;
        while (length < limit && text[candidate + length] == text[at + length]) length++;
        if (length > best) {
            best = length;
            *distance = at - candidate;
        }
        candidate = older[candidate % WINDOW];
    }
    return best;
}

static size_t compress(const unsigned char *text, int size, unsigned char *packed) {
    Bits bits = {packed};
    memset(newest, 0, sizeof newest);
    for (int at = 0; at < size;) {
        int distance = 0, length = longest_match(text, at, size - at < LONGEST ? size - at : LONGEST, &distance);
        if (length < SHORTEST) length = 1;
        if (length == 1) put_bits(&bits, text[at] << 1, 9);
        else put_bits(&bits, 1 | (length - SHORTEST) << 1 | distance << 6, 6 + WINDOW_BITS);
        for (; length > 0; length--, at++) {
            older[at % WINDOW] = newest[hash_at(text + at)];
            newest[hash_at(text + at)] = at;
        }
    }
    put_bits(&bits, 0, 7);
    return bits.next - packed;
}

static void decompress(unsigned char *packed, unsigned char *text, int size) {
    Bits bits = {packed};
    for (const unsigned char *end = text + size; text < end;) {
        if (!get_bits(&bits, 1)) {
            *text++ = get_bits(&bits, 8);
            continue;
        }
        int length = SHORTEST + get_bits(&bits, 5);
        for (const unsigned char *from = text - get_bits(&bits, WINDOW_BITS); length > 0; length--) *text++ = *from++;
    }
}

static uint32_t crc(const unsigned char *data, size_t size) {
    uint32_t table[256], sum = ~0u;
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xEDB88320 : 0);
    }
    for (size_t i = 0; i < size; i++) sum = table[(sum ^ data[i]) & 0xFF] ^ sum >> 8;
    return ~sum;
}

int main(void) {
    static unsigned char text[TEXT_SIZE + SHORTEST], packed[2 * TEXT_SIZE], restored[TEXT_SIZE];
    uint64_t checksum = 0;
    for (int round = 0; round < 18; round++) {
        make_text((char *)text, TEXT_SIZE);
        size_t size = compress(text, TEXT_SIZE, packed);
        decompress(packed, restored, TEXT_SIZE);
        if (memcmp(text, restored, TEXT_SIZE) != 0) abort();
        checksum = mix(checksum, crc(packed, size));
    }
    return report(checksum);
}
