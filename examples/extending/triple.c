#include <stdio.h>

int triple(int x) { return x * 3; }

unsigned average(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }

int main(void) {
    printf("%d %u\n", triple(14), average(10, 20));
    return 0;
}
