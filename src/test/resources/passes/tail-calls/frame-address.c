// The frame's address points into the frame, and is not the same at each call.
// whet opt -O2
// CHECK: function @scan
// CHECK-NOT: tail
// CHECK: function @depth
// CHECK: call ptr @here
// CHECK: call ptr @here
void scan_from(void *top);

__attribute__((noinline)) char *here(void) { return __builtin_frame_address(0); }

void scan(void) { scan_from(__builtin_frame_address(0)); }

long depth(int size) {
    char *before = here();
    scan_from(__builtin_alloca(size));
    return before - here();
}
