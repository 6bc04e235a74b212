// Misuses of vector types.
typedef int ints __attribute__((vector_size(16)));
typedef short shorts __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef int uneven __attribute__((vector_size(12))); // error: a lane times a power of two
typedef _Bool truths __attribute__((vector_size(16))); // error: cannot have lanes of type '_Bool'
typedef char huge __attribute__((vector_size(1 << 20))); // error: the limit is 64 KiB

void operators(ints i, shorts s, floats f, long n) {
    i = s; // error: cannot assign
    i = i + f; // error: '+' cannot be applied
    f = f % f; // error: '%' cannot be applied
    f = ~f; // error: '~' cannot be applied
    i = i + 0.5; // error: '+' cannot be applied
    s = s + 70000; // error: '+' cannot be applied
    i += n; // error: '+=' cannot be applied
    n = (long) i; // error: cannot cast
    if (i) return; // error: a condition must be a number or a pointer
    (i + i)[0] = 1; // error: needs a variable
}

void built_ins(ints i, shorts s, floats f) {
    __builtin_shuffle(i, s); // error: needs integer indices
    __builtin_shuffle(i, f); // error: needs integer indices
    __builtin_shuffle(1, i); // error: needs a vector, not 'int'
    __builtin_shufflevector(i, i, 0, 8); // error: has no lane 8
    __builtin_convertvector(i, shorts); // error: cannot convert the lanes
}
