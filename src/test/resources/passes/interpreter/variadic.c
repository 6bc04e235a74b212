// Variable arguments of each class, read from registers and then from the stack.
// whet opt -O0
// whet opt -O2
// run: total() == 136.0
// CHECK: va_start
#include <stdarg.h>

struct mixed {
    int whole;
    double real;
};

static double sum(int rounds, ...) {
    va_list list;
    va_start(list, rounds);
    double result = 0;
    while (rounds-- > 0) {
        struct mixed pair = va_arg(list, struct mixed);
        result += pair.whole + pair.real + va_arg(list, long);
        result += va_arg(list, long double);
    }
    va_end(list);
    return result;
}

double total(void) {
    return sum(4, (struct mixed){1, 2}, 3L, 4.0L, (struct mixed){5, 6}, 7L, 8.0L, (struct mixed){9, 10}, 11L, 12.0L,
               (struct mixed){13, 14}, 15L, 16.0L);
}
