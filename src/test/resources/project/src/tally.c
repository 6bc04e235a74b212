#include <string.h>

#include "tally.h"

_Thread_local int tally_calls;

// Hidden by -fvisibility, so the program's variable of this name is another.
const char *separators;

__attribute__((constructor)) static void choose_separators(void) { separators = " ,"; }

int tally_words(const char *text, void (*each)(const char *, size_t)) {
    tally_calls++;
    int count = 0;
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        each(text, length);
        text += length;
        count++;
    }
    return count;
}
