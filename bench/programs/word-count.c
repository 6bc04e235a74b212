// Strings and pointers: splits text into words, counts them in a chained hash table, and searches it with wildcards.
#include <ctype.h>

#include "common.h"

enum { TEXT_SIZE = 1 << 20 };

typedef struct Word {
    struct Word *next;
    unsigned hash;
    int count;
    char text[];
} Word;

typedef struct {
    Word **buckets;
    size_t capacity, size;
} Table;

static unsigned hash_of(const char *text) {
    unsigned hash = 5381;
    while (*text) hash = hash * 33 + (unsigned char)*text++;
    return hash;
}

static void link_word(Table *table, Word *word) {
    Word **bucket = &table->buckets[word->hash % table->capacity];
    word->next = *bucket;
    *bucket = word;
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = 2 * old.capacity + 1;
    table->buckets = calloc(table->capacity, sizeof(Word *));
    for (size_t i = 0; i < old.capacity; i++) {
        for (Word *word = old.buckets[i], *next; word; word = next) {
            next = word->next;
            link_word(table, word);
        }
    }
    free(old.buckets);
}

static Word *intern(Table *table, const char *text) {
    if (table->size >= table->capacity) grow(table);
    unsigned hash = hash_of(text);
    for (Word *word = table->buckets[hash % table->capacity]; word; word = word->next) {
        if (word->hash == hash && strcmp(word->text, text) == 0) return word;
    }
    Word *word = calloc(1, sizeof *word + strlen(text) + 1);
    word->hash = hash;
    strcpy(word->text, text);
    link_word(table, word);
    table->size++;
    return word;
}

static void count_words(Table *table, const char *text) {
    while (*text) {
        char word[32];
        size_t length = 0;
        for (; isalpha((unsigned char)*text); text++) {
            if (length + 1 < sizeof word) word[length++] = *text;
        }
        word[length] = '\0';
        if (length > 0) intern(table, word)->count++;
        else text++;
    }
}

static int matches(const char *pattern, const char *text) {
    for (; *pattern; pattern++, text++) {
        if (*pattern == '*') return matches(pattern + 1, text) || (*text && matches(pattern, text + 1));
        if (!*text || (*pattern != '?' && *pattern != *text)) return 0;
    }
    return !*text;
}

int main(void) {
    static const char *const patterns[] = {"*e*e*", "?o*n", "*the*", "*r*a*z"};
    static char text[TEXT_SIZE];
    make_text(text, sizeof text);
    Table table = {0};
    uint64_t checksum = 0;
    for (int round = 0; round < 70; round++) {
        count_words(&table, text + round);
        for (size_t i = 0; i < table.capacity; i++) {
            for (const Word *word = table.buckets[i]; word; word = word->next) {
                if (matches(patterns[round % 4], word->text)) checksum = mix(checksum, word->count);
            }
        }
    }
    return report(checksum);
}
