// Walks the chain of frames, and passes an argument that needs more alignment than the stack has.
#include <execinfo.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

struct line { _Alignas(64) int value; };

__attribute__((noinline)) static int inner(void) {
    void *unwound[3];
    backtrace(unwound, 3);
    void **frame = __builtin_frame_address(0);
    printf("%d %d ", __builtin_return_address(0) == unwound[1], __builtin_return_address(1) == unwound[2]);
    return printf("%d %d\n", frame[1] == unwound[1], frame[0] == __builtin_frame_address(1));
}

__attribute__((noinline)) static int outer(void) { return inner() + 1; }

__attribute__((noinline)) static int last(int count, ...) {
    va_list list;
    va_start(list, count);
    struct line line = va_arg(list, struct line);
    va_end(list);
    return line.value;
}

__attribute__((noinline)) static int deeper(int depth) {
    volatile char pad[16];
    pad[0] = last(1, (struct line){depth});
    return depth == 0 ? 0 : deeper(depth - 1) + pad[0];
}

int main(void) {
    outer();
    printf("%d\n", deeper(8));
}
