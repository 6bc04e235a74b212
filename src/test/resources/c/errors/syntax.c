// Each syntax error is reported once, and what follows it is still checked.
int first(int a) {
    int b = a + 1 // error: expected ';' after the declaration; help: add ';'
    b = (a + ; // error: expected an expression before ';'
    if (a > ) { b = 2; } else { b = 3; } // error: expected an expression before ')'
    for (int i = 0 i < 3; i++) { b++; } // error: expected ';' before 'i'
    b++; else b = 4; // error: this 'else' has no 'if'
    if (a) int c = 1; // error: a declaration needs braces
    returns 0; // error: 'returns' is not declared
    int list[] = {1, 2; // error: expected '}' before ';'
    return first(a b); // error: expected ',' or ')' before 'b'
}

struct point {
    int x y; // error: expected ';' before 'y'
    int z;
} origin = {.z = 1};

} // error: expected a declaration before '}'

struct forgotten { int a; }
int second(void) { return origin.z; } // error: help: is a ';' missing before it?

typedef int count;
int third(void) {
    return count; // error: 'count' is a type
}

int unfinished(void) {
    if (third()) {
        return 1; // error: expected '}' at the end of the input
