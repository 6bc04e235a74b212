// native only
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unwind.h>

__attribute__((common)) int shared;
static const double folded[] = {sqrt(2.25), __builtin_copysign(3, -0.0), fabsf(-4), __builtin_labs(-5)};
_Static_assert(__atomic_always_lock_free(8, 0) && !__atomic_always_lock_free(3, 0) && __GCC_ATOMIC_INT_LOCK_FREE == 2, "");

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *frame, void *count) {
    *(int *)count += _Unwind_GetIP(frame) != 0;
    return _URC_NO_REASON;
}

__attribute__((noinline)) static int depth(void) {
    int count = 0;
    __builtin_unwind_init();
    _Unwind_Backtrace(count_frame, &count);
    return count;
}

__attribute__((noinline)) static int deeper(void) { return depth() + 100; }

int main(int count, char **) {
    printf("%s %d %s\n", strrchr(__builtin_FILE(), '-'), __builtin_LINE(), __builtin_FUNCTION());
    printf("%g %g %g %g\n", folded[0], folded[1], folded[2], folded[3]);
    char *room = __builtin_alloca_with_align(count + 7, 2048);
    __builtin___clear_cache(room, room + shared++);
    printf("%d %d %d\n", (int)((long)room % 256), shared, deeper() - depth());
    _Complex _Float64 z = count;
    _Float32 _Complex w = 2;
    printf("%zu %zu %g %g\n", sizeof z, sizeof w, __builtin_powi(count + 1, -2), __builtin_powif(count + 2, 3));
    printf("%d\n", __builtin_thread_pointer() == (void *)pthread_self());
}
