// What Whet lacks is refused by name, but only where it matters.

int ignored __attribute__((deprecated, unused, made_up)); // warning: unknown attribute 'made_up'
void windows(void) __attribute__((ms_abi)); // error: attribute 'ms_abi' is not supported
void tuned(void) __attribute__((optimize("O3", 2)));
void traps(void) __attribute__((optimize("-ftrapv"))); // error: '-ftrapv' is not supported
void stand_in(void) __attribute__((alias("absent"))); // error: is not defined in this file

void uses(int n, void *buffer) {
    int nested(void) { return n; }
    buffer = nested; // error: a pointer to the nested function 'nested' is not supported
    __builtin_apply_args(); // error: the built-in function '__builtin_apply_args' is not supported
    __builtin_clz(); // error: takes 1 argument, not 0
    __builtin_va_list list;
    __builtin_va_start(list, n); // error: whose parameters end with '...'
}
