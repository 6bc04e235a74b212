// options: -std=c23
// native only
#include <stdarg.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdio.h>
#include <limits.h>

#define TYPE(x) _Generic((x), bool: "bool", int: "int", long: "long", unsigned char: "uchar", unsigned long: "ulong", \
                         double: "double", nullptr_t: "nullptr", int *: "int *", default: "other")

static_assert(__STDC_VERSION__ == 202311L);
static_assert(true && !false && alignof(long) == 8, "keywords");

#if true && __has_c_attribute(fallthrough) && !__has_c_attribute(made_up) && 1'0 == 0b1010
#define LEVEL 1
#elifndef LEVEL
#define LEVEL 2
#endif

constexpr int COUNT = 3;
constexpr struct { int low, high; } RANGE = {2, 9};
static int table[COUNT + RANGE.high];
static thread_local int counter = COUNT;
enum small : unsigned char { TINY = 255 };
enum later : long;
enum later : long { SOON = 1 };
enum wide { NARROW = 1, BROAD = 1L << 40 };

static const unsigned char head[] = {
#embed "c23.c" limit(5) suffix(, 0)
};
static const int nothing[] = {
#embed "c23.c" limit(0) prefix(1,) if_empty(7)
};

struct pair { int a, b; };
struct pair { int a, b; };

[[nodiscard("why")]] static int first(int x, [[maybe_unused]] int y, int) { return x; }
[[gnu::noinline]] static int none() { return 4; }

static int sum(...) {
    va_list list;
    va_start(list);
    int total = 0;
    for (int n; (n = va_arg(list, int)) != 0;) total += n;
    va_end(list);
    return total;
}

static int step(int n) {
    switch (n) {
    case COUNT:
        int doubled = 2 * n;
        n = doubled;
        [[fallthrough]];
    case RANGE.low: return n;
    case 0: unreachable();
    default:
    }
    return -1;
}

static int *kept(void) { return &(static int){41}; }

int main(void) {
    printf("%s %s %s %s\n", TYPE(true), TYPE(nullptr), TYPE(u8'a'), TYPE(u8"a"[0]));
    printf("%d %zu %d %ld\n", LEVEL, sizeof table / sizeof *table, counter, 1'000'000L + 0xF'F);
    printf("%s %s %s\n", TYPE(TINY), TYPE(SOON), TYPE(NARROW));
    printf("%s %d %d\n", head, nothing[0], first(1, 2, 3) + none() + sum(1, 2, 3, 0));
    printf("%d %d %d\n", step(3), step(2), step(5));

    auto half = 0.5;
    static auto start = table;
    const int fixed = 1;
    typeof_unqual(fixed) loose = fixed;
    loose++;
    alignas(32) struct pair empty = {};
    int *pointer = nullptr, zero = {}, sized[loose] = {};
    printf("%s %s %d %d %d\n", TYPE(half), TYPE(start), loose, empty.b + zero + sized[1], (int)((long)&empty % 32));
    printf("%d %d %d\n", pointer == nullptr, (bool)nullptr, !nullptr);

    constexpr long local = COUNT * 2;
    static long copy = local;
    ++*kept();
    int result;
    bool overflowed = ckd_add(&result, INT_MAX, 1);
    printf("%ld %d %d %d %d\n", copy, *kept(), overflowed, ckd_mul(&result, -3, 5L), INT_WIDTH);
}
