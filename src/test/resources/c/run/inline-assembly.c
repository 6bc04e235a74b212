// Each kind of operand, constraint and modifier that x86-64 code gives to `asm`.
// native only
#include <stdio.h>

__asm__(".text\n.type twice, @function\ntwice: leal (%rdi,%rdi), %eax\n\tret");
int twice(int);

static volatile unsigned long seed = 0x0123456789abcdef;
static int table[4] = {10, 20, 30, 40};

static void registers(void) {
    unsigned long x = seed, low, high, a, b, c;
    __asm__("mulq %3" : "=a"(low), "=d"(high) : "%0"(x), "rm"(x + 1) : "cc");
    printf("%lx %lx\n", low, high);
    __asm__("divq %[by]" : "+a"(low), "+d"(high) : [by] "r"(x));
    printf("%lx %lx\n", low, high);
    __asm__("movq %3, %0; leaq 1(%3), %1; leaq 2(%4), %2" : "=&r"(a), "=&r"(b), "=r"(c) : "r"(x), "r"(x * 3));
    printf("%lx %lx %lx\n", a, b, c);
    unsigned short half = x;
    __asm__("xchgb %b0, %h0" : "+Q"(half));
    __asm__("shldq %b2, %1, %0" : "+r"(a) : "r"(b), "cJ"((int) (x & 7)) : "cc");
    __asm__("roll %1, %k0" : "+r"(b) : "cI"(5));
    printf("%x %lx %lx\n", half, a, b);
    __asm__ volatile("xorl %%ebx, %%ebx; xorl %%r12d, %%r12d; xorl %%esi, %%esi" ::: "rbx", "r12", "%rsi", "cc");
    register long fourth __asm__("r10") = x & 0xff;
    __asm__("leaq 1(%%r10), %0" : "=r"(c) : "r"(fourth));
    printf("%lx %lx\n", x, c);
}

static inline __attribute__((always_inline)) int plus(int x, const int n) {
    __asm__("add{l %1, %0| %0, %1}" : "+r"(x) : "ir"(n));
    return x;
}

static void memory(void) {
    int local = 5, old = 7;
    __asm__ volatile("lock xaddl %0, %1" : "+r"(old), "+m"(local));
    __asm__("inc%z0 %0" : "+m"(table[seed & 3]));
    __asm__("addl %c2(%1), %0" : "+r"(old) : "r"(table), "i"(sizeof(int)), "m"(table));
    char text[8] = "", *to = text;
    unsigned long count = 7;
    __asm__ volatile("rep stosb" : "+D"(to), "+c"(count) : "a"('x') : "memory");
    printf("%d %d %d %s %d\n", local, old, table[3], text, plus(old, 3));
}

static void flags(void) {
    unsigned long sum = seed << 7;
    _Bool carry;
    int zero;
    __asm__("addq %0, %0" : "+r"(sum), "=@ccc"(carry), "=@ccz"(zero));
    printf("%lx %d %d\n", sum, carry, zero);
}

static void floating(void) {
    double root, x = seed & 0xff;
    long double wide = x, sine, cosine;
    __asm__("sqrtsd %1, %0" : "=x"(root) : "xm"(x));
    __asm__("fsqrt" : "+t"(wide));
    __asm__("fsincos" : "=t"(cosine), "=u"(sine) : "0"(wide));
    printf("%.6f %.6Lf %.6Lf %.6Lf\n", root, wide, sine, cosine);
}

static int sign(int x) {
    __asm__ goto("testl %0, %0; js %l[negative]; jz %l2" : : "r"(x) : "cc" : negative, zero);
    return 1;
negative:
    return -1;
zero:
    return 0;
}

static int count_down(int n) {
    int steps = 0;
    __asm__(".Lagain%=: incl %0; decl %1; jnz .Lagain%=" : "+r"(steps), "+r"(n) : : "cc");
    return steps;
}

// The label can be defined only once, however tempting it is to inline and unroll.
static int magnitude(int x) {
    __asm__("testl %0, %0; jns .Lpositive; negl %0\n.Lpositive:" : "+r"(x) : : "cc");
    return x;
}

static void crowded(void) {
    unsigned long a = seed, b = a * 3, c = a * 5, d = a * 7, words[2] __attribute__((aligned(16))) = {a, b};
    unsigned long e, f, g, h, i;
    for (int round = 0; round < 3; round++) {
        __asm__("movq %9, %4; leaq (%0,%1), %5; leaq (%2,%3), %6; movq %10, %7; movq %11, %8\n\t"
                "addq %4, %0; adcq %5, %1; adcq %6, %2; adcq %7, %3; movq $0, %%rax; movq $0, %%rdx"
                : "+&r"(a), "+&r"(b), "+&r"(c), "+&r"(d), "=&r"(e), "=&r"(f), "=&r"(g), "=&r"(h), "=&r"(i)
                : "m"(words[round & 1]), "r"(words[1] + round), "g"(round + 1L)
                : "rax", "rdx", "cc");
    }
    _Bool swapped;
    unsigned long low = words[0], high = words[1];
    __asm__ volatile("lock cmpxchg16b %1" : "=@ccz"(swapped), "+m"(words), "+a"(low), "+d"(high) : "b"(a), "c"(b));
    printf("%lx %lx %d\n", words[0] ^ words[1] ^ c ^ d, e ^ f ^ g ^ h ^ i, swapped);
}

static void vectors(void) {
    typedef int ints __attribute__((vector_size(16)));
    static _Thread_local int own = 4;
    ints v = {1, 2, own, 4}, reversed;
    __asm__("pshufd %2, %1, %0" : "=x"(reversed) : "xm"(v), "n"(0x1b));
    __asm__("paddd %1, %0; movd %0, %2" : "+x"(reversed), "+m"(v), "=m"(own));
    __asm__("" : "+x"(reversed));
    printf("%d %d %d\n", reversed[0], reversed[1], own);
}

int main(void) {
    registers();
    memory();
    flags();
    floating();
    crowded();
    vectors();
    for (int i = -1; i < 2; i++) printf("%d\n", magnitude(i) + magnitude(i - 3));
    __builtin_ia32_pause();
    __asm__("nop");
    printf("%d %d %d %d %d %d\n", sign(-4), sign(0), sign(9), count_down(3), count_down(5), twice(21));
}
