// Constant complex products keep their infinities (C17 G.5.1p4), and do not overflow on the way.
#include <stdio.h>

#define Z(x, y) __builtin_complex((double) (x), (double) (y))
#define INF __builtin_inf()
#define NOT_A_NUMBER __builtin_nan("")

static const double _Complex products[] = {
    Z(INF, INF) * Z(1, 0),
    Z(0, -2) * Z(INF, INF),
    Z(INF, NOT_A_NUMBER) * Z(2, 3),
    Z(INF, 0) * Z(INF, 0),
    Z(INF, 1) * Z(0, 0),
    Z(NOT_A_NUMBER, 1) * Z(2, 3),
    Z(0x1p1023, 0x1p1023) * Z(2, 2),
    Z(0x1p512, 0x1p511) * Z(0x1p512, 0x1p510),
    Z(1, 2) * Z(3, 4),
};

static void show(double part, char end) {
    if (part != part) printf("nan%c", end);
    else printf("%g%c", part, end);
}

int main(void) {
    for (unsigned i = 0; i < sizeof products / sizeof *products; i++) {
        show(__real__ products[i], ' ');
        show(__imag__ products[i], '\n');
    }
    return 0;
}
