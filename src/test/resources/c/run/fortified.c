// glibc's checking wrappers call the real functions under other names, which must not turn into recursion.
#ifndef __OPTIMIZE__
#define __OPTIMIZE__ 1
#endif
#define _FORTIFY_SOURCE 2
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(void) {
    char word[8], line[32];
    int ends[2];
    memset(line, 0, sizeof line);
    strcpy(word, "safe");
    int length = snprintf(line, sizeof line, "%s %d", word, 2);
    if (pipe(ends) != 0 || write(ends[1], line, length + 1) < 0) return 1;
    memcpy(line, "stale", 6);
    printf("%d ", (int) read(ends[0], line, sizeof line));
    printf("%s\n", line);
    return 0;
}
