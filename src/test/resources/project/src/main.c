#include <pthread.h>
#include <stdio.h>

#include "tally.h"

const char *separators = "|";

static void show(const char *word, size_t length) { printf("%.*s%s", (int)length, word, separators); }

static void *count(void *text) {
    int words = tally_words(text, show);
    printf("%d " TALLY_UNIT ", call %d\n", words, tally_calls);
    return NULL;
}

int main(void) {
    pthread_t thread;
    count("one, two");
    return pthread_create(&thread, NULL, count, "three") || pthread_join(thread, NULL);
}
