// Conversions and compound assignments across widths, signs and floating types.
#include <stdio.h>

static signed char narrow(int value) { return value; }
static int old_style(c, f) unsigned char c; float f; { return c + (int)f; }

int main(int argc, char **argv) {
    unsigned char byte = 250 + argc;
    signed char tiny = 127;
    _Bool truth = 0;
    byte += 10;
    tiny++;
    truth--;
    printf("%d %d %d %d %d\n", byte, tiny, truth, narrow(200 * argc), old_style(257, 2.5));

    int whole = 7;
    whole *= 1.5;
    short halved = -9;
    halved >>= 1L;
    printf("%d %d %d %d\n", whole, halved, (_Bool)(0.25 * argc), -argc < 1u);

    unsigned long big = -argc;
    printf("%.0f %.0f %lu\n", (double)big, (float)(unsigned)big, (unsigned long)(1e19 * argc));

    long double precise = big;
    precise -= 1;
    printf("%lu %d\n", (unsigned long)precise, precise > (double)(big / 2));

    unsigned __int128 square = (unsigned __int128)big * big;
    __int128 negative = -(__int128)(square >> 3);
    printf("%lx %lx %ld\n", (unsigned long)(square >> 64), (unsigned long)square, (long)(negative >> 100));

    double nan = (argc - 1) / 0.0;
    printf("%d %d %d %d\n", nan < 1, !(nan >= 1), nan != nan, nan ? 1 : 0);
}
