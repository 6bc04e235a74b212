#pragma once

#include <stddef.h>

#define TALLY_API __attribute__((visibility("default")))
#define TALLY_UNIT "words"

// The number of calls of tally_words in this thread.
TALLY_API extern _Thread_local int tally_calls;

// Calls `each` for every word of `text`, and returns how many there are.
TALLY_API int tally_words(const char *text, void (*each)(const char *word, size_t length));
