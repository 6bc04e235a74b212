// Structures are copied whole, and a callee never sees its result's final home.
#include <stdio.h>

typedef struct { int x, y; } point;
typedef struct { double weight; char tag; } pair;
typedef struct { long cells[12]; } row;
struct empty {};

static point origin;

static point swapped(point p) { return (point){p.y, p.x}; }
static point shifted_origin(void) {
    point p = {origin.y + 1, 0};
    p.y = origin.x + 1;
    return p;
}
static pair heavier(pair p, struct empty unused, int by) { return (pair){p.weight * by, p.tag + 1}; }
static struct empty nothing(void) { return (struct empty){}; }
static row reversed(row r) {
    row result;
    for (int i = 0; i < 12; i++) result.cells[i] = r.cells[11 - i];
    r.cells[0] = -1;
    return result;
}

int main(int argc, char **argv) {
    point a = {1, 2}, b = swapped(a), c;
    c = a = swapped(swapped(b));
    a = (point){a.y, a.x};
    printf("%d %d %d %d %d\n", a.x, a.y, c.x, c.y, (argc ? a : c).y);

    origin = (point){10, 20};
    origin = shifted_origin();
    printf("%d %d\n", origin.x, origin.y);

    pair p = heavier((pair){1.5, 'a'}, nothing(), 3);
    printf("%g %c\n", p.weight, p.tag);

    row r = {{1, 2, [10] = 11, 12}};
    printf("%ld ", reversed(r).cells[1]);
    printf("%ld ", r.cells[0]);
    r = reversed(r);
    printf("%ld %ld %ld\n", r.cells[0], r.cells[5], r.cells[11]);

    char text[64] = "longer than the thirty-two bytes stored in line", word[6] = "short";
    printf("%s %d %s\n", text, text[63], word);
}
