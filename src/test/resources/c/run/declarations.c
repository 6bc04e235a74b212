// Declarators, scopes, linkage, and the types of constants and operators.
#include <stdio.h>

#define TYPE(x) _Generic((x), int: "int", unsigned: "unsigned", long: "long", unsigned long: "ulong", \
    long long: "llong", float: "float", double: "double", char: "char", const char *: "text", default: "other")

typedef int T;
static int twice(int x) { return 2 * x; }
static int (*(*pick(void))[1])(int) { static int (*table[1])(int) = {twice}; return &table; }
static int shadow(T T) { return T + (int) sizeof(T); }
static int takes_function(int(T), int value);
static int takes_function(int f(T), int value) { return f(value); }

static double old_style(c, f, n) char c; float f; int n; { return c + f + n; }
static int prototyped(char);
static int prototyped(c) char c; { return c; }

int tentative[];
int tentative[3];
extern int later;
inline int inline_with_extern(void) { return 4; }
extern int inline_with_extern(void);

enum colour { RED, GREEN = 5, BLUE };
enum signedness { MINUS = -1 };
enum wide { HUGE = 1L << 40, NEXT };
enum __attribute__((packed)) small { TINY = 200 };
struct bits { unsigned narrow : 5, full : 32; unsigned long part : 20; } bits;
struct tag { char outer; };

int main(void) {
    printf("%d %d %d\n", (*pick())[0](4), shadow(1), takes_function(twice, 5));
    printf("%g %d %d\n", old_style(300, 0.5, 2), prototyped(1), inline_with_extern());
    printf("%d %d\n", (int) sizeof tentative, later);
    {
        struct tag;
        struct tag *p;
        struct tag { long inner; };
        T T = sizeof *p;
        printf("%d\n", T);
    }
    for (T T = 0; T < 1; T++) printf("%d\n", T);
    T after = 3;
    printf("%d %s\n", after, __func__);
    printf("%s %s %s %s %s\n", TYPE(2147483648), TYPE(0x80000000), TYPE(1u + 1L), TYPE(1ul + 1), TYPE(1ll + 1u));
    printf("%s %s %s %s\n", TYPE('a'), TYPE((char) 1), TYPE(1.f * 2L), TYPE((char) 1 << 2L));
    printf("%s %s %s %s\n", TYPE(+bits.narrow), TYPE(+bits.full), TYPE(+bits.part), TYPE(+(unsigned) bits.narrow));
    printf("%s %s %s\n", TYPE(BLUE), TYPE(+(enum colour) 0), TYPE(+(enum signedness) 0));
    printf("%s %s\n", TYPE(1 ? "a" : (const char *) 0), TYPE(1 ? __func__ : (void *) 0));
    printf("%d %ld %d %d\n", BLUE, (long) NEXT, (int) sizeof(enum wide), (int) sizeof(enum small));
    printf("%d %d %d %d %a\n", '\377', '\x41', 0b101, 017, 0x1.8p1);
    return 0;
}

int later = 8;
