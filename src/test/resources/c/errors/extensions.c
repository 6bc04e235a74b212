// GNU C and C23 have their own ways to go wrong.
void retired(void) __attribute__((unavailable));
struct __attribute__((ms_struct, packed)) mixed { int bits : 3; }; // error: 'ms_struct' is not supported
struct row { int cells[2]; } row(void);
static double root = __builtin_sqrt(-1.0); // error: must be initialized with constants

void uses(int n) {
    retired(); // error: 'retired' is marked unavailable
    &row().cells; // error: '&' needs a variable
    __builtin_prefetch(&n, 0, 4); // error: needs a locality from 0 to 3
    __builtin_alloca_with_align(n, 24); // error: needs a power of two
    struct sized { char bytes[n]; } sized;
    (void)({ sized; }); // error: has a variable length
    auto int promised(void); // error: is never defined
}
