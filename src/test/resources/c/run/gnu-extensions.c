#include <stdio.h>

#define MAX(a, b) ({ __auto_type x = (a); typeof(b) y = (b); x > y ? x : y; })
#define FIND(list, n, wanted) ({ \
    __label__ found; \
    int i = 0; \
    for (; i < n; i++) if (list[i] == wanted) goto found; \
    i = -1; \
found: \
    i; \
})

typedef int byte __attribute__((mode(QI)));
typedef long loose __attribute__((aligned(1)));
typedef union { int *number; char *text; } either __attribute__((transparent_union));
union value { int i; double d; };
struct empty {};
struct holder { char c; loose l; int none[0]; };

int print(const char *, ...) __asm__("printf");
int original(void) { return 11; }
int other_name(void) __attribute__((alias("original")));
static int first_byte(either e) { return *e.text; }
static inline void never_emitted(void) { __asm__("pause"); }
inline __attribute__((always_inline)) int only_inline(int x) { return x + 1; }
static void (__attribute__((noreturn)) *no_handler(void))(void) { return 0; }
static int calls;
static int count(void) { return ++calls; }

static const char *classify(unsigned c) {
    switch (c) {
    case '0' ... '9': return "digit";
    case 'a' ... 'z':
    case 'A' ... 'Z': return "letter";
    case 0x80000000 ... 0xffffffff: __attribute__((fallthrough));
    default: return "other";
    }
}

int main(void) {
    int list[] = {4, 5, 6};
    print("%d %g %d %d\n", MAX(count(), 0), MAX(1, 2.5), FIND(list, 3, 6), FIND(list, 3, 7));
    int chosen = count() ?: 9;
    printf("%d %d %d\n", chosen, 0 ?: 9, calls);
    printf("%d %d %d\n", (int) sizeof(byte), (int) sizeof(struct holder), (int) sizeof(struct empty));
    printf("%d %d %d %g\n", other_name(), first_byte("a"), first_byte(list), ((union value) 1.5).d);
    printf("%s %s %s\n", classify('5'), classify('Q'), classify(-1));
    void *bytes = list;
    printf("%d\n", *(int *) (bytes + 4));
    int kept = 5, copy;
    __asm__ volatile("" : "+r"(kept) : : "memory");
    __asm__("" : "=r"(copy) : "0"(kept + 1));
    printf("%d %d %d\n", kept, copy, __extension__(int) sizeof(__int128));
    printf("%d %d\n", only_inline(1), no_handler() == 0);
    return 0;
}
