// Small structures and pointers: Dijkstra's algorithm, with a binary heap and linked lists of edges.
#include <limits.h>

#include "common.h"

enum { VERTICES = 20000, EDGES = 120000 };

struct edge {
    struct edge *next;
    int target, length;
};

typedef struct {
    int distance, vertex;
} Entry;

typedef struct {
    Entry *entries;
    int size;
} Heap;

static struct edge *edges_from[VERTICES];

static void push(Heap *heap, Entry entry) {
    int hole = heap->size++;
    while (hole > 0 && entry.distance < heap->entries[(hole - 1) / 2].distance) {
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap->entries[hole] = entry;
}

static Entry pop(Heap *heap) {
    Entry top = heap->entries[0], last = heap->entries[--heap->size];
    int hole = 0;
    for (int child = 1; child < heap->size; child = 2 * hole + 1) {
        if (child + 1 < heap->size && heap->entries[child + 1].distance < heap->entries[child].distance) child++;
        if (last.distance <= heap->entries[child].distance) break;
        heap->entries[hole] = heap->entries[child];
        hole = child;
    }
    heap->entries[hole] = last;
    return top;
}

static long total_distance(int source, Heap *heap) {
    static int best[VERTICES];
    for (int i = 0; i < VERTICES; i++) best[i] = INT_MAX;
    long total = 0;
    best[source] = 0;
    push(heap, (Entry){0, source});
    while (heap->size > 0) {
        Entry entry = pop(heap);
        if (entry.distance > best[entry.vertex]) continue;
        total += entry.distance;
        for (const struct edge *edge = edges_from[entry.vertex]; edge; edge = edge->next) {
            Entry reached = {entry.distance + edge->length, edge->target};
            if (reached.distance >= best[reached.vertex]) continue;
            best[reached.vertex] = reached.distance;
            push(heap, reached);
        }
    }
    return total;
}

int main(void) {
    for (int i = 0; i < EDGES; i++) {
        struct edge *edge = malloc(sizeof *edge), **list = &edges_from[i / (EDGES / VERTICES)];
        edge->target = random_below(VERTICES);
        edge->length = 1 + random_below(1000);
        edge->next = *list;
        *list = edge;
    }
    Heap heap = {malloc((EDGES + 1) * sizeof(Entry)), 0};
    uint64_t checksum = 0;
    for (int source = 0; source < 110; source++) checksum = mix(checksum, total_distance(source, &heap));
    return report(checksum);
}
