package dev.whet.lang.c.tree;

import dev.whet.ir.InlineAssembly;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement.
///
/// A `condition` is a value of integer, real floating or pointer type that holds when it is not zero. Only a loop's
/// body is inside the loop, as far as `break` and `continue` in statement expressions are concerned.
public sealed interface Stmt extends CNode {
    /// A scope. Leaving it in any way but a computed `goto` releases the [guarded][Variable#isGuarded] variables
    /// declared in it so far, last first. The empty statement is an empty block.
    record Block(List<Stmt> statements, int position) implements Stmt {}

    /// Evaluates a value, of any type, and discards it.
    record Evaluate(Expr expression, int position) implements Stmt {}

    /// Reaches the declaration of a local variable of constant size; a static one has no initializer here. Always
    /// directly in a [Block].
    record Declare(Variable variable, @Nullable Initializer initializer, int position) implements Stmt {}

    /// Allocates a variable-length array of `byteCount` (an `unsigned long`) bytes. Always directly in a [Block].
    record DeclareVariableArray(Variable variable, Expr byteCount, int position) implements Stmt {}

    record If(Expr condition, Stmt then, @Nullable Stmt otherwise, int position) implements Stmt {}

    record While(Expr condition, Stmt body, int position) implements Stmt {}

    record DoWhile(Stmt body, Expr condition, int position) implements Stmt {}

    /// A `for` loop. Its first clause, if any, precedes it in a [Block] around both.
    record For(@Nullable Expr condition, @Nullable Expr step, Stmt body, int position) implements Stmt {}

    /// Jumps to the case that matches, else to `defaultLabel`, else past `body`.
    ///
    /// @param value of a promoted integer type of 4 or 8 bytes
    /// @param cases disjoint, not empty ranges, in ascending order by the signedness of `value`
    record Switch(Expr value, List<Case> cases, @Nullable Label defaultLabel, Stmt body, int position)
            implements Stmt {}

    /// The values from `low` to `high` inclusive, held as in [Expr.IntegerConstant]. Several cases may share a label.
    record Case(long low, long high, Label label) {}

    /// Marks the place of a label: what it labels is the next statement in the [Block].
    record LabelMark(Label label, int position) implements Stmt {}

    record Goto(Label label, int position) implements Stmt {}

    /// `goto *address`, where `address` is a pointer.
    record ComputedGoto(Expr address, int position) implements Stmt {}

    record Break(int position) implements Stmt {}

    record Continue(int position) implements Stmt {}

    /// Evaluates `value`, releases guarded variables and returns.
    ///
    /// @param value of the function's result type, even if that is `void`. If null in a function with a result, the
    ///     result is unspecified
    record Return(@Nullable Expr value, int position) implements Stmt {}

    /// An `asm` statement with no instructions.
    ///
    /// @param inputs scalar values that must be computed here; a memory operand is given by its address
    /// @param outputs scalar lvalues that keep their values, although the optimizer should assume otherwise
    /// @param clobbersMemory whether memory accesses must not move across it
    record Barrier(List<Expr> inputs, List<Expr> outputs, boolean clobbersMemory, int position) implements Stmt {}

    /// An `asm` statement for the assembler.
    ///
    /// @param text all but the operands
    /// @param jumps the [Goto] that each of the template's labels stands for
    record Asm(InlineAssembly text, List<AsmOperand> operands, List<Stmt> jumps, boolean isVolatile, int position)
            implements Stmt {}

    /// One operand of an [Asm].
    ///
    /// @param constraint as in [InlineAssembly.Operand]
    /// @param expression an lvalue for an output, the address of an operand in memory, or else a value
    record AsmOperand(String constraint, Expr expression, boolean isReadWrite) {
        public boolean isOutput() {
            return constraint.startsWith("=");
        }

        /// The number of the output whose place this input shares, or -1.
        public int tiedOutput() {
            return constraint.matches("\\d+") ? Integer.parseInt(constraint) : -1;
        }
    }

    /// Something that Whet cannot compile. It is an error, "`feature` is not supported", if its function is emitted.
    record Unsupported(String feature, int position) implements Stmt {}
}
