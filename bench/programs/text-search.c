// Searching a text: by skipping (Horspool), with errors in bit vectors, and by backtracking over a pattern.
#include "common.h"

enum { SIZE = 1 << 21 };

static int count_exact(const char *text, size_t size, const char *word) {
    size_t length = strlen(word), skip[256];
    for (int i = 0; i < 256; i++) skip[i] = length;
    for (size_t i = 0; i + 1 < length; i++) skip[(unsigned char)word[i]] = length - 1 - i;
    int count = 0;
    for (size_t at = 0; at + length <= size; at += skip[(unsigned char)text[at + length - 1]]) {
        size_t left = length;
        while (left > 0 && text[at + left - 1] == word[left - 1]) left--;
        count += left == 0;
    }
    return count;
}

// Bit i of states[e] says that the first i + 1 letters match here with at most e wrong.
static int count_approximate(const char *text, const char *word, int errors) {
    uint64_t masks[256] = {0}, states[8] = {0}, last = 1ull << (strlen(word) - 1);
    for (int i = 0; word[i]; i++) masks[(unsigned char)word[i]] |= 1ull << i;
    int count = 0;
    for (; *text; text++) {
        uint64_t fewer = 0;
        for (int e = 0; e <= errors; e++) {
            uint64_t advanced = states[e] << 1 | 1;
            states[e] = (advanced & masks[(unsigned char)*text]) | fewer;
            fewer = advanced;
        }
        count += (states[errors] & last) != 0;
    }
    return count;
}

// An atom is a letter, '.' for any, or a range such as [a-m].
static int atom_matches(const char *atom, char letter) {
    if (letter == 0 || letter == '\n') return 0;
    return *atom == '[' ? letter >= atom[1] && letter <= atom[3] : *atom == '.' || *atom == letter;
}

static int matches_here(const char *pattern, const char *text) {
    if (*pattern == 0) return 1;
    if (*pattern == '$') return *text == '\n';
    const char *rest = pattern + (*pattern == '[' ? 5 : 1);
    if (*rest == '?') {
        return (atom_matches(pattern, *text) && matches_here(rest + 1, text + 1)) || matches_here(rest + 1, text);
    }
    if (*rest != '*') return atom_matches(pattern, *text) && matches_here(rest, text + 1);
    while (!matches_here(rest + 1, text)) {
        if (!atom_matches(pattern, *text++)) return 0;
    }
    return 1;
}

static int count_pattern(const char *text, const char *pattern) {
    int count = 0;
    for (; *text; text++) count += matches_here(pattern, text);
    return count;
}

int main(void) {
    static const char *const words[] = {"berco", "the men", "forgahin", "quire st", "praloun"};
    static const char *const patterns[] = {"th[a-z]*an ", "q.*z$", "[a-f]o?r[a-z]* e", "men?.*for.*ka", " [s-z]*e "};
    char *text = malloc(SIZE);
    make_text(text, SIZE);
    uint64_t checksum = 0;
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 3; i++) checksum = mix(checksum, count_exact(text, SIZE, words[(round + i) % 5]));
        checksum = mix(checksum, count_approximate(text, words[round % 5], 1 + round % 3));
        checksum = mix(checksum, count_pattern(text, patterns[round % 5]));
    }
    return report(checksum);
}
