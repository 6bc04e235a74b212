// 0.0 - 0.0 is +0.0, so a subtraction from zero is no negation, even of a number that cannot be -0.0 (C17 F.9.2).
int printf(const char *, ...);

__attribute__((noinline)) double below(int i) {
    return ((double)i - (double)i) - __builtin_fabs((double)i);
}

int main(void) {
    printf("%g %g\n", below(0), below(3));
}
