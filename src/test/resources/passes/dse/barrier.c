// An empty `asm` that clobbers memory may read through a pointer that it both takes and gives back.
// whet opt -O2
// CHECK: store
// CHECK: barrier $key
void wipe(void) {
    long key = 0, *pointer = &key;
    __asm__ volatile("" : "+r"(pointer) : : "memory");
}
