// Generic containers as C libraries write them, with sizes and callbacks: a hash table and a binary heap run a cache
// whose entries expire.
#include "common.h"

typedef struct {
    uint64_t (*hash)(const void *key);
    int (*equal)(const void *first, const void *second);
    size_t item_size, capacity, count;
    char *items;
    unsigned char *used;
} Table;

typedef struct {
    int (*before)(const void *first, const void *second);
    void **items;
    size_t count;
} Heap;

static void *item_at(const Table *table, size_t index) {
    return table->items + index * table->item_size;
}

static size_t table_probe(const Table *table, const void *key) {
    size_t index = table->hash(key) & (table->capacity - 1);
    while (table->used[index] && !table->equal(item_at(table, index), key)) index = (index + 1) & (table->capacity - 1);
    return index;
}

static void *table_find(const Table *table, const void *key) {
    size_t index = table_probe(table, key);
    return table->used[index] ? item_at(table, index) : NULL;
}

static void table_put(Table *table, const void *item);

static void table_resize(Table *table, size_t capacity) {
    Table old = *table;
    table->capacity = capacity;
    table->count = 0;
    table->items = malloc(capacity * table->item_size);
    table->used = calloc(capacity, 1);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.used[i]) table_put(table, item_at(&old, i));
    }
    free(old.items);
    free(old.used);
}

static void table_put(Table *table, const void *item) {
    if (2 * table->count >= table->capacity) table_resize(table, 2 * table->capacity);
    size_t index = table_probe(table, item);
    table->count += !table->used[index];
    table->used[index] = 1;
    memcpy(item_at(table, index), item, table->item_size);
}

// Later items of the run move back, so that no search meets a gap.
static void table_remove(Table *table, const void *key) {
    size_t mask = table->capacity - 1, gap = table_probe(table, key);
    if (!table->used[gap]) return;
    for (size_t index = (gap + 1) & mask; table->used[index]; index = (index + 1) & mask) {
        if (((index - table->hash(item_at(table, index))) & mask) < ((index - gap) & mask)) continue;
        memcpy(item_at(table, gap), item_at(table, index), table->item_size);
        gap = index;
    }
    table->used[gap] = 0;
    table->count--;
}

static void heap_push(Heap *heap, void *item) {
    size_t index = heap->count++;
    for (; index > 0 && heap->before(item, heap->items[(index - 1) / 2]); index = (index - 1) / 2) {
        heap->items[index] = heap->items[(index - 1) / 2];
    }
    heap->items[index] = item;
}

static void *heap_pop(Heap *heap) {
    void *top = heap->items[0], *last = heap->items[--heap->count];
    size_t index = 0;
    for (size_t child; (child = 2 * index + 1) < heap->count; index = child) {
        if (child + 1 < heap->count && heap->before(heap->items[child + 1], heap->items[child])) child++;
        if (!heap->before(heap->items[child], last)) break;
        heap->items[index] = heap->items[child];
    }
    heap->items[index] = last;
    return top;
}

typedef struct {
    int user, page;
    long hits, expiry;
} Entry;

static uint64_t hash_entry(const void *key) {
    const Entry *entry = key;
    return (entry->user * 1000003u + entry->page) * 0x9E3779B97F4A7C15 >> 32;
}

static int same_entry(const void *first, const void *second) {
    const Entry *one = first, *other = second;
    return one->user == other->user && one->page == other->page;
}

static int expires_sooner(const void *first, const void *second) {
    return ((const Entry *)first)->expiry < ((const Entry *)second)->expiry;
}

int main(void) {
    enum { LONGEST_LIFE = 20000 };
    Table cache = {hash_entry, same_entry, sizeof(Entry)};
    table_resize(&cache, 16);
    Heap timers = {expires_sooner, malloc((LONGEST_LIFE + 2) * sizeof(void *))};
    uint64_t checksum = 0;
    for (long now = 0; now < 6000000; now++) {
        int user = random_below(1 + random_below(300));
        Entry request = {user, random_below(1 + random_below(40))};
        Entry *known = table_find(&cache, &request);
        if (known) {
            checksum += known->hits++;
        } else {
            request.expiry = now + random_below(LONGEST_LIFE);
            table_put(&cache, &request);
            heap_push(&timers, memcpy(malloc(sizeof request), &request, sizeof request));
        }
        while (timers.count > 0 && ((Entry *)timers.items[0])->expiry <= now) {
            Entry *expired = heap_pop(&timers);
            table_remove(&cache, expired);
            free(expired);
        }
    }
    return report(mix(checksum, cache.count));
}
