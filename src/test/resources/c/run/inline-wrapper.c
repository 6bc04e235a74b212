// An inline-only wrapper that calls the real function under the same symbol is not recursive.
#include <stdio.h>

int real_atoi(const char *) __asm__("atoi");

extern inline __attribute__((gnu_inline)) int atoi(const char *text) { return text[1] ? real_atoi(text) : *text - '0'; }

int main(void) { printf("%d %d\n", atoi("7"), atoi("42")); }
