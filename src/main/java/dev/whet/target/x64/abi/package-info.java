/// The System V calling convention for x86-64, as far as it can be said in IR: how aggregates are classified, how those
/// that go in registers become scalars, and how `va_arg` finds its argument.
///
/// It may use `ir` and `opt`, and knows no machine opcode.
@NullMarked
package dev.whet.target.x64.abi;

import org.jspecify.annotations.NullMarked;
