// Static and automatic objects get the same contents from the same initializer.
#include <stdio.h>
#include <string.h>

struct point { short x, y; };
struct shape { struct point corners[2]; char name[4]; unsigned flag : 1, : 3; int level : 4; };
union number { short narrow; int wide; struct point point; };
struct nested { int first; union { struct { short low, high; }; int both; }; int last; };
struct packet { int length; char data[]; };

static void show(const char *kind, const void *object, unsigned long size) {
    printf("%s ", kind);
    for (unsigned long i = 0; i < size; i++) printf("%02x", ((const unsigned char *) object)[i]);
    printf("\n");
}

#define BOTH(type, ...) { \
    static __typeof__(type) fixed = __VA_ARGS__; \
    __typeof__(type) automatic = __VA_ARGS__; \
    show(#type, &fixed, sizeof fixed); \
    if (sizeof fixed != sizeof automatic || memcmp(&fixed, &automatic, sizeof fixed)) printf("differs\n"); \
}

static const int limit = 7;
static const struct point unit = {1, 1};
static int table[4] = {1, limit, "abc"[1], sizeof table};
static int *inside = &table[3] - 1;
static long distance = &table[3] - table;
static struct point *literal = &(struct point){.y = 9};
static struct point copies[] = {unit, (struct point){2, 3}};
static struct packet packet = {2, "hi"};
static const char *names[] = {[2] = "two", [0] = "zero", "one", [2] = "deux" + 1};
static int calls;

int main(void) {
    BOTH(short[], {1, 2, [5] = 6, 7, [1] = 9})
    BOTH(char[2][3], {1, 2, 3, 4})
    BOTH(char[][3], {{1}, 2, 3, 4, "ab"})
    BOTH(char[], {"braces"})
    BOTH(unsigned short[], u"a\u00e9\U0001F600")
    BOTH(int[], L"é" "x")
    BOTH(char[8], {[1 ... 6] = 1, [3 ... 4] = 2, 3})
    BOTH(struct point[3], {[0 ... 2].y = 5, [1] = {4}})
    BOTH(char[2][3], {[0 ... 1] = {[1 ... 2] = 7}})
    BOTH(struct point[], {[1].x = 1, 2, 3})
    BOTH(union number, {.wide = 0x11223344, .point.y = 1})
    BOTH(union number, {.point.x = 2, .point.y = 1})
    BOTH(struct nested, {.high = 2, 3})
    BOTH(struct nested, {1, 2, 3, 4})
    BOTH(int, {5})
    BOTH(char[40], {[0 ... 37] = 3, [20] = 4})

    static struct shape shape = {1, 2, 3, 4, "quad", {1}, -2};
    show("shape", &shape, sizeof shape);
    struct point start = {5, 6};
    struct shape local = {start, 7, .level = -3, .name = "ab"};
    printf("%d %d %d %s %d %d\n", local.corners[0].y, local.corners[1].x, local.corners[1].y, local.name, local.flag,
           local.level);
    int once[4] = {[0 ... 3] = ++calls};
    printf("%d %d %d\n", once[0], once[3], calls);
    printf("%d %d %d %ld %d\n", table[1], *inside, table[3], distance, literal->y);
    printf("%d %d %s %s %s %s\n", copies[0].y, copies[1].y, packet.data, names[0], names[1], names[2]);
    return 0;
}
