// Overflows a buffer by as many bytes as its argument says.
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static void fill(volatile char *to, int count) {
    while (count-- > 0) *to++ = 'x';
}

__attribute__((noinline)) static int victim(int extra) {
    char buffer[16];
    if (extra < 0) return 0;
    fill(buffer, sizeof buffer + extra);
    return buffer[0];
}

int main(int count, char **words) {
    printf("%c\n", victim(atoi(words[count - 1])));
}
