package dev.whet.lang.c.tree;

/// The primitive operations behind GNU C's built-in functions. The checker expresses all the others through these,
/// operators and library calls. Arguments are values, evaluated left to right.
public enum Builtin {
    /// `(list)`: starts the `va_list` that the pointer `list` points to. Only in a variadic function.
    VA_START,
    /// `(list)`: the next argument, of the call's type: any promoted scalar, structure or union.
    VA_ARG,
    /// `(to, from)`: copies a `va_list`, given pointers to both.
    VA_COPY,
    /// `(value, expected)`: yields `value`, which probably equals `expected`, an [Expr.IntegerConstant]. All `long`.
    EXPECT,
    /// `()`: is never reached.
    UNREACHABLE,
    /// `()`: stops the program with an illegal instruction.
    TRAP,
    /// `(size)`: a pointer to an `unsigned long` count of stack bytes, aligned to 16, that last until the return.
    ALLOCA,
    /// `(level)`: the frame pointer of the function, or of its caller `level` times removed, an [Expr.IntegerConstant].
    FRAME_ADDRESS,
    /// `(level)`: the address that such a function returns to.
    RETURN_ADDRESS,
    /// `(buffer)`: yields the `int` 0, and 1 when [#LONG_JUMP] is given the same five words.
    SET_JUMP,
    /// `(buffer)`
    LONG_JUMP,
    /// `(pointer, kind)`: the `unsigned long` that `__builtin_object_size` gives for `kind`, the
    /// [Expr.IntegerConstant] 0 or 1. The pointer is not evaluated.
    OBJECT_SIZE,
    /// `(pointer, locality)`: a hint that may be ignored. The locality is an [Expr.IntegerConstant] from 0 to 3.
    PREFETCH,
    /// `(x)`: whether optimization finds the value of `x`, which has no side effects. Both are `long`.
    IS_CONSTANT,
    /// `(x)`: of an unsigned integer of 4 or 8 bytes, undefined for zero. The result has the same type.
    COUNT_LEADING_ZEROS,
    /// `(x)`: as [#COUNT_LEADING_ZEROS].
    COUNT_TRAILING_ZEROS,
    /// `(x)`: of an unsigned integer of 4 or 8 bytes. The result has the same type.
    POPULATION_COUNT,
    /// `(x)`: of an unsigned integer of 2, 4 or 8 bytes. The result has the same type.
    BYTE_SWAP,
    /// `(x)`: clears the sign of a real floating value. The result has the same type.
    FLOATING_ABSOLUTE,
    /// `(real, imaginary)`: the complex value with these parts.
    MAKE_COMPLEX,

    /// `(x)`: the vector with `x` in every lane.
    SPLAT,
    /// `(vector)`: converts each lane. Between two `double`s and four lanes, the lower two count and the rest are 0.
    CONVERT_LANES,
    /// `(a, b, indices)`: lanes of `a` and then `b`, chosen modulo their number by a vector of the same shape.
    SHUFFLE,
    /// `(a, indices)`: as [#SHUFFLE], from one vector.
    PERMUTE,
    /// `(a, b, index...)`: lanes of `a` and then `b`, chosen by [Expr.IntegerConstant]s.
    SELECT_LANES,
    /// `(a, b)`: in each lane of two vectors of 16 bytes, `a < b ? a : b`.
    MINIMUM,
    /// `(a, b)`: in each lane, `a > b ? a : b`.
    MAXIMUM,
    /// `(vector)`: the square root of each lane of a floating vector of 16 bytes.
    SQUARE_ROOT,
    /// `(immediate, vector...)`: the IR's `intrinsic` with that [Expr.IntegerConstant] as its immediate.
    INTRINSIC,

    /// `(pointer, order)`. In all atomic operations `pointer` points to an unsigned integer if there is one
    /// of the size, values and results have that type, and `order` is an [Expr.IntegerConstant] from 0 (relaxed)
    /// to 5 (sequentially consistent).
    ATOMIC_LOAD,
    /// `(pointer, value, order)`, of type `void`.
    ATOMIC_STORE,
    /// `(pointer, value, order)`: yields the old value.
    ATOMIC_EXCHANGE,
    /// `(pointer, expected, desired, order)`: stores `desired` if the old value is `expected`; yields the old value.
    ATOMIC_COMPARE_AND_SWAP,
    /// `(pointer, expected, desired)`: for an object that is not an integer, given pointers to both values. Yields a
    /// `_Bool` that tells whether it stored; if not, it overwrites `*expected`.
    ATOMIC_COMPARE_EXCHANGE,
    /// `(pointer, value, order)`: adds to an integer, wrapping; yields the old value.
    ATOMIC_FETCH_ADD,
    /// `(order)`: a fence between threads.
    ATOMIC_FENCE
}
