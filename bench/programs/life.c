// Bytes and nested loops: Conway's game of life on a torus, with a flood fill that counts its colonies.
#include "common.h"

typedef struct {
    int width, height;
    unsigned char *cells;
} Grid;

typedef struct {
    short x, y;
} Point;

static Grid new_grid(int width, int height) {
    return (Grid){width, height, calloc(width, height)};
}

static int wrap(int coordinate, int size) {
    return coordinate < 0 ? coordinate + size : coordinate >= size ? coordinate - size : coordinate;
}

static unsigned char *cell(const Grid *grid, int x, int y) {
    return &grid->cells[wrap(y, grid->height) * grid->width + wrap(x, grid->width)];
}

static void step(Grid *next, const Grid *grid) {
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            int neighbours = 0;
            for (int dy = -1; dy <= 1; dy++) {
                for (int dx = -1; dx <= 1; dx++) {
                    if (dx != 0 || dy != 0) neighbours += *cell(grid, x + dx, y + dy);
                }
            }
            *cell(next, x, y) = neighbours == 3 || (neighbours == 2 && *cell(grid, x, y));
        }
    }
}

// Clears the grid as it goes.
static int count_colonies(Grid *grid, Point *stack) {
    int colonies = 0;
    for (int i = 0; i < grid->width * grid->height; i++) {
        if (!grid->cells[i]) continue;
        colonies++;
        grid->cells[i] = 0;
        stack[0] = (Point){i % grid->width, i / grid->width};
        for (int depth = 1; depth > 0;) {
            Point point = stack[--depth];
            for (int k = 0; k < 9; k++) {
                Point near = {wrap(point.x + k % 3 - 1, grid->width), wrap(point.y + k / 3 - 1, grid->height)};
                if (*cell(grid, near.x, near.y)) stack[depth++] = near;
                *cell(grid, near.x, near.y) = 0;
            }
        }
    }
    return colonies;
}

int main(void) {
    int width = 200 + random_below(20), height = 150 + random_below(20);
    Grid grid = new_grid(width, height), next = new_grid(width, height);
    Point *stack = malloc(width * height * sizeof *stack);
    for (int i = 0; i < width * height; i++) grid.cells[i] = random_below(3) == 0;
    uint64_t checksum = 0;
    for (int generation = 0; generation < 850; generation++) {
        step(&next, &grid);
        checksum = mix(checksum, count_colonies(&grid, stack));
        Grid cleared = grid;
        grid = next;
        next = cleared;
    }
    return report(checksum);
}
