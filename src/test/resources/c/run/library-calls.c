// Standard functions that become instructions keep their results.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    char text[16];
    char *end = (char *)memcpy(text, "abcdef", 7) + strlen("abc\0def");
    memmove(text + 1, text, 2 + argc);
    memset(end, 0x100 + '-', argc);
    printf("%s %d %ld %g\n", text, abs(-argc), labs(-5L * argc), fabs(-2.5 * argc));

    printf("%g ", sqrt(6.25 * argc));
    printf("%d\n", isnan(sqrt(-argc)) != 0);

    unsigned bits = 0xf0u * argc;
    printf("%d %d %d %x\n", __builtin_clz(bits), __builtin_ctzl(bits), __builtin_popcount(bits), __builtin_bswap32(bits));
    __asm__ volatile("" : "+r"(bits) : : "memory");
    printf("%x\n", bits);
}
