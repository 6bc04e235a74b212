// Writes argv[2] bytes into 8, in the way that argv[1] picks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

struct named { char name[8]; char rest[32]; };
struct open_ended { int length; char text[1]; };
static char global[8];

int main(int count, char **words) {
    size_t n = atoi(words[2]);
    char text[32] = "", local[8] = "", wide[32];
    memset(text, 'x', n - 1);
    struct named record;
    char *heap = calloc(2, 4), *inside = wide + 24, *moved = local;
    wchar_t letters[8];
    struct open_ended *tail = malloc(64);
    moved = wide;
    switch (words[1][0]) {
    case 'a': return !puts(strcpy(local, text));
    case 'b': return !puts(memcpy(global, text, n));
    case 'c': return !puts(strcpy(record.name, text));
    case 'd': return !puts(strcat(heap, text));
    case 'e': return !puts(strncpy(inside, text, n));
    case 'f': return sprintf(local, "%s", text) < 0 || !puts(local);
    case 'g': return read(0, local, n) < 0 || !puts(text);
    case 'h': return !wmemset(letters, 0, n) || !puts(text);
    // These have room for all.
    default: return !puts(strcpy(moved, strcpy(tail->text, memcpy(record.name, text, n))));
    }
}
