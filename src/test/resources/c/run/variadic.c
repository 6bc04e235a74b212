// Variable arguments of every class, past the end of the registers, and through a copied list.
#include <stdarg.h>
#include <stdio.h>

struct mixed { double real; long whole; };
struct large { int values[9]; };

static double sum(const char *kinds, va_list list) {
    double total = 0;
    for (; *kinds; kinds++) {
        if (*kinds == 'i') total += va_arg(list, int);
        if (*kinds == 'd') total += va_arg(list, double);
        if (*kinds == 'x') total += va_arg(list, long double);
        if (*kinds == 'l') total += va_arg(list, struct large).values[8];
        if (*kinds == 'm') {
            struct mixed m = va_arg(list, struct mixed);
            total += m.real * m.whole;
        }
    }
    return total;
}

static void twice(const char *kinds, ...) {
    va_list list, copy;
    va_start(list, kinds);
    va_copy(copy, list);
    printf("%g ", sum(kinds, list));
    printf("%g\n", sum(kinds, copy));
    va_end(copy);
    va_end(list);
}

int main(void) {
    struct mixed m = {0.5, 8};
    struct large l = {.values[8] = 1000};
    twice("idmlx", 'a', 0.25f, m, l, 2.5L);
    twice("iiiiimiddddddddddm", 1, 2, 3, 4, 5, m, 6, 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., m);
}
