// Copying a structure may call the file's own `memcpy`, so that keeps its parameters, and no loop becomes a call of it.
// whet opt -O2
// CHECK-NOT: memcopy
// CHECK: @memcpy(ptr %to, ptr %from, i64 %size)
#define APART __attribute__((noinline))

APART static void move_bytes(char *restrict to, const char *restrict from, unsigned long size) {
    for (unsigned long i = 0; i < size; i++) to[i] = from[i];
}

APART static void *memcpy(void *to, const void *from, unsigned long size) {
    move_bytes(to, from, size);
    return to;
}

void copy_name(char *to, const char *from) { memcpy(to, from, 300); }
