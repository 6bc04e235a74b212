// Misuses of `asm`.
void assembly(int x, const int fixed) {
    __asm__("incl %0" : "r"(x)); // error: needs '=' or '+'
    __asm__("incl %0" : "+r"(fixed)); // error: which is 'const'
    __asm__("incl %1" : "+r"(x)); // error: names no operand
    __asm__("incl %0" : "=r"(x) : "3"(x)); // error: matches no output
    __asm__("incl %0" : "=m"(x + 1)); // error: must be an object in memory
}
