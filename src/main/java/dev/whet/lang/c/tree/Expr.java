package dev.whet.lang.c.tree;

import dev.whet.ir.Constant;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.FunctionType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression, with every implicit conversion spelled out.
///
/// An [Lvalue] designates an object or a function, and occurs only where a component is declared as one. Everywhere
/// else an expression is a *value*, whose type is unqualified and is `void`, a scalar, or a complete structure or
/// union. A `condition` is as in [Stmt]. `sizeof`, `_Generic`, enumerators and parentheses are resolved away; `a[i]`
/// is `*(a + i)` and `p->m` is `(*p).m`. One node may occur in several places.
///
/// A GNU vector is a value too. [Negate], [Complement], [Binary], [Update] and [Compare] work lane by lane on operands
/// of one vector type, and the last gives a vector of masks. A [Convert] to or from a vector keeps the bits.
public sealed interface Expr extends CNode {
    CType type();

    /// The position of the operator, or else of the first token.
    @Override
    int position();

    /// A place. Its type carries the qualifiers that govern access: [CType#VOLATILE], [CType#MAY_ALIAS], and
    /// [CType#ATOMIC], which makes [Load], [Assign] and [Update] sequentially consistent.
    sealed interface Lvalue extends Expr {}

    /// A variable or a string literal.
    record VariableRef(Variable variable, CType type, int position) implements Lvalue {}

    /// A function. Only ever the operand of [AddressOf].
    record FunctionRef(FunctionSymbol function, CType type, int position) implements Lvalue {}

    /// `*pointer`.
    record Dereference(Expr pointer, CType type, int position) implements Lvalue {}

    /// A direct member of `base`: a path through anonymous members takes one node for each step.
    record Member(Lvalue base, Field field, CType type, int position) implements Lvalue {}

    /// `__real__ base` or `__imag__ base`, where `base` is complex.
    record ComplexPart(Lvalue base, boolean imaginary, CType type, int position) implements Lvalue {}

    /// Initializes the automatic `variable` and designates it. Also gives a place to a value that needs one, as in
    /// `f().member`.
    record CompoundLiteral(Variable variable, Initializer initializer, CType type, int position) implements Lvalue {}

    /// An integer of at most 8 bytes; `value` is sign- or zero-extended from it, as its type is signed or not.
    record IntegerConstant(long value, CType type, int position) implements Expr {}

    /// A constant of real floating type.
    record FloatingConstant(Constant value, CType type, int position) implements Expr {}

    /// Reads `source`, which is not an array. A bit-field is extended to its declared type.
    record Load(Lvalue source, CType type, int position) implements Expr {}

    /// `&operand`, or the decay of an array or a function. Never of a bit-field.
    record AddressOf(Lvalue operand, CType type, int position) implements Expr {}

    /// `&&label`.
    record LabelAddress(Label label, CType type, int position) implements Expr {}

    /// Converts between any two scalar types, except between pointers and floating or complex types; or discards a
    /// value of any type if `type` is `void`. Conversion to `_Bool` compares with zero. An integer is extended by
    /// its own signedness, also on the way to a pointer; a pointer counts as an `unsigned long`.
    record Convert(Expr operand, CType type, int position) implements Expr {}

    /// `-operand`, which has the promoted arithmetic type `type`.
    record Negate(Expr operand, CType type, int position) implements Expr {}

    /// `~operand`, which has the promoted integer type `type`; or the conjugate, if `type` is complex.
    record Complement(Expr operand, CType type, int position) implements Expr {}

    /// `!condition`, an `int`.
    record Not(Expr condition, CType type, int position) implements Expr {}

    /// Arithmetic in `type`, a promoted arithmetic type. Both operands have that type, even the count of a shift;
    /// except that when `type` is complex, one of them may have its real part's type.
    record Binary(BinaryOperator operator, Expr left, Expr right, CType type, int position) implements Expr {}

    /// Compares two pointers, or two values of one promoted arithmetic type (for equality only, if complex). An `int`.
    record Compare(Relation relation, Expr left, Expr right, CType type, int position) implements Expr {}

    /// `left && right` if `isAnd`, else `left || right`. Both are conditions; the result is an `int`.
    record Logical(boolean isAnd, Expr left, Expr right, CType type, int position) implements Expr {}

    /// `pointer` moved by `index * stride` bytes. Both are `long`; `p - i` has a negated index. The stride is an
    /// [IntegerConstant] unless the target is a variable-length array.
    record PointerAdd(Expr pointer, Expr index, Expr stride, CType type, int position) implements Expr {}

    /// The distance in bytes from `right` to `left`, divided exactly by `stride` (as in [PointerAdd], and not the
    /// constant 0). A `long`.
    record PointerDifference(Expr left, Expr right, Expr stride, CType type, int position) implements Expr {}

    /// Stores `value`, which has the target's unqualified type. The result is the value stored (cut to a bit-field's
    /// width), without reading the target again.
    record Assign(Lvalue target, Expr value, CType type, int position) implements Expr {}

    /// A compound assignment, `++` or `--`. Evaluates `operand`, reads `target`, converts that to `operationType`,
    /// applies `operator` as [Binary] would, converts back and stores. The result is as for [Assign], or the old
    /// value if `postfix`.
    ///
    /// For a pointer, `operationType` is its type, `operator` is ADD and `operand` is a `long` count of bytes.
    /// Otherwise `operand` has `operationType`, or that type's real part.
    ///
    /// @param wrappingWidth if not 0, the operation is on this many low bits, unsigned, because of a wide bit-field
    record Update(
            BinaryOperator operator,
            Lvalue target,
            Expr operand,
            CType operationType,
            int wrappingWidth,
            boolean postfix,
            CType type,
            int position)
            implements Expr {}

    /// `condition ? then : otherwise`. Both arms have `type`.
    record Conditional(Expr condition, Expr then, Expr otherwise, CType type, int position) implements Expr {}

    /// Evaluates and discards `left`, then yields `right`.
    record Comma(Expr left, Expr right, CType type, int position) implements Expr {}

    /// Calls through `callee`, a pointer; a direct call has the [AddressOf] a [FunctionRef]. Each argument has its
    /// parameter's type, or is promoted if there is none. A call without a prototype may reach a variadic function,
    /// and its arguments need not match the callee's definition.
    record Call(Expr callee, FunctionType signature, List<Expr> arguments, CType type, int position) implements Expr {
        /// The function that is called by name, if any.
        public @Nullable FunctionSymbol directCallee() {
            return callee instanceof AddressOf address && address.operand() instanceof FunctionRef name
                    ? name.function()
                    : null;
        }
    }

    /// An operation with no C operator. Each [Builtin] states its arguments.
    record BuiltinCall(Builtin builtin, List<Expr> arguments, CType type, int position) implements Expr {}

    /// `({ statements; result; })`: a scope like a [Stmt.Block], left after `result` is evaluated. Control may jump
    /// out of it, but not in. Without a result its type is `void`.
    record StatementExpression(
            List<Stmt> statements, @Nullable Expr result, CType type, int position) implements Expr {}

    /// Stands for what has been reported as wrong, so that later checks keep quiet. Never in a unit without errors.
    record Invalid(int position) implements Expr {
        @Override
        public CType type() {
            return BasicType.INVALID;
        }
    }
}
