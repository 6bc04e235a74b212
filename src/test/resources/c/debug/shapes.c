// A program for DebuggerTest, which finds lines by the words in their comments.
#include <stddef.h>
#include <stdio.h>

typedef enum { ROUND, SQUARE = -3 } Kind;
typedef struct point { int x, y; } Point;
struct shape {
    const char *name;
    Kind kind;
    Point corners[2];
    unsigned filled : 1;
    int layer : 5;
    union { double radius; long bits; };
    struct shape *next;
    int (*measure)(const struct shape *);
};
struct large { long words[40]; };

size_t total = 7;
static _Thread_local int depth = 3;
static const double _Complex unit = 1.0 + 2.0i;

#define TWICE(value) ({ int once = (value); once + once; })

__attribute__((noinline)) static int area(const struct shape *shape) {
    int width = shape->corners[1].x - shape->corners[0].x; // width
    int height = shape->corners[1].y - shape->corners[0].y; // height
    return width * height + depth; // product
} // brace

__attribute__((noinline)) static long tabulate(int rows, int columns, struct large large, Point origin) {
    static int calls = 40;
    _Alignas(64) int aligned = 64;
    int table[rows][columns];
    calls++;
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++) {
            if (j < 0)
                continue;
            table[i][j] = 10 * i + j;
        }
    }
    {
        int rows = TWICE(21);
        total += rows; // inner
    }
    return table[1][1] + large.words[39] + origin.x + aligned + calls; // outer
}

int main(int count, char **words) {
    struct shape box = {"box", SQUARE, {{1, 2}, {4, 6}}, 1, -7, {.radius = 1.5}, NULL, area};
    struct large large = {.words[39] = 99};
    long double precise = 2.5L;
    box.corners[1].x += count - 1;
    int result = area(&box); // call
    result += tabulate(count + 1, 3, large, box.corners[0]); // after
    printf("%d %s %g\n", result, box.name, (double)(precise * __real__ unit));
    return words == NULL;
}
