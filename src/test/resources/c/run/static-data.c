// Static initializers hold addresses of objects, strings and functions; inline functions need no symbol.
#include <stdio.h>

static int numbers[] = {10, 20, [5] = 60};
static int triple(int x) { return 3 * x; }
int alias_of_triple(int) __attribute__((alias("triple")));
extern int absent __attribute__((weak));

static struct node {
    const struct node *next;
    const char *name;
    int *number;
    int (*function)(int);
} ring[2] = {{&ring[1], "first", numbers + 5, triple}, {ring, "a second" + 2, &(int){7}}};

static const struct { char count; short values[]; } flexible = {2, {300, 400}};

inline int doubled(int x) { return 2 * x; }
extern int doubled(int);

static int next_id(void) {
    static int id = 100;
    return id++;
}

static int prepared;
__attribute__((constructor)) static void prepare(void) { prepared = next_id(); }

int main(void) {
    printf("%s %d %d\n", ring->next->name, ring->function(*ring->number), *ring->next->next->next->number);
    printf("%d %d %d\n", flexible.values[1], doubled(alias_of_triple(1)), &absent == 0);
    printf("%d %d\n", prepared, next_id());
}
