/// Turns a checked C tree into IR that is not yet in SSA form. Start at [dev.whet.lang.c.lower.Lowering].
///
/// A scalar's value is an IR value. The value of a structure, union or complex number is the address of memory that
/// holds it, which the receiver only reads.
///
/// It may use C's tree, types and constants, `ir` and `debug`. The calling convention is the target's business.
@NullMarked
package dev.whet.lang.c.lower;

import org.jspecify.annotations.NullMarked;
