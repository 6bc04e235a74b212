/// The contract between a [Target] and the parts of the back end that every target shares.
///
/// Machine code lives in the IR's own functions, blocks and instructions, in two forms.
///
/// **Selected code** is in SSA. Each instruction has a [MachineOpcode], which states its [Constraints], or is one of:
///
/// - `phi`, whose operands are registers, constants, addresses or slots;
/// - `copy` of a register of the same class. It may narrow or widen; a widening copy keeps the upper bits that the
///   source's definition left, given that moving the narrow type would leave those same bits (as zeros, on x86-64);
/// - `copy` of a constant, an address or a slot's address. This is the one definition that is *rematerialized*: the
///   allocator may hoist it out of loops, drop it or repeat it anywhere;
/// - `jump`, `trap`, `unreachable`, or any other opcode of the IR's own, whose operands then go in any registers.
///
/// Operands that are not [dev.whet.ir.Register]s are ignored by the allocator, and details hold no registers. A
/// terminator has no result. Nothing reads [dev.whet.ir.Function#parameters]: the entry block starts with one
/// instruction for each argument that arrives in a register (see [Constraints#joinPrevious]). A call keeps its
/// `RETURNS_TWICE` flag. A condition code is no operand: the allocator keeps the order of instructions, and the `copy`s
/// that it puts between them must be emitted so as to leave the condition codes alone wherever those are live.
///
/// **Allocated code** has no phis, and every register in it stands for a physical register or a spill slot, as its
/// [Allocation] tells.
///
/// This package and those below it may use `ir`, `debug`, `analysis` and `opt`, but no target and no language.
@NullMarked
package dev.whet.codegen;

import org.jspecify.annotations.NullMarked;
