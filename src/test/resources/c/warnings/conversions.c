// flags: -Wall
#include <stddef.h>
untyped; // implicit-int

void convert(int *i, long *l, const char *text, unsigned char *bytes, char *s, long long *ll) {
    undeclared(); // implicit-function-declaration
    i = l; // incompatible-pointer-types
    l = ll; // incompatible-pointer-types
    s = text; // discarded-qualifiers
    s = bytes; // pointer-sign
    i = *i; // int-conversion
    *i = NULL; // int-conversion
    *i = (int)s; // pointer-to-int-cast
    s = (char *)*i; // int-to-pointer-cast
    s = (char *)1;
    *i /= 1 / 0; // div-by-zero
}
