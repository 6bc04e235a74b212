package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.lang.c.lower.Place.InMemory;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Symbol.Flag;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.Types;
import org.jspecify.annotations.Nullable;

/// Lowers lvalues to [Place]s, and works out what each access can promise the optimizer.
final class Places {
    private final FunctionLowering function;

    Places(FunctionLowering function) {
        this.function = function;
    }

    Place of(Expr.Lvalue lvalue) {
        return switch (lvalue) {
            case Expr.VariableRef reference -> of(reference.variable(), reference.type());
            case Expr.Member member -> member(member);
            case Expr.Dereference dereference -> dereference(dereference.pointer(), dereference.type());
            case Expr.FunctionRef reference ->
                InMemory.raw(function.symbols.lower(reference.function()).address(), reference.type());
            case Expr.ComplexPart part ->
                inMemory(part.base()).part(part.imaginary() ? part.type().size() : 0, part.type());
            case Expr.CompoundLiteral literal -> {
                function.assignments.initialize(literal.variable(), literal.initializer());
                yield of(literal.variable(), literal.type());
            }
        };
    }

    Place of(Variable variable) {
        return of(variable, variable.type());
    }

    /// The place of an output of `asm`, which stays put when another output changes the pointer that led to it.
    Place pinned(Expr.Lvalue lvalue) {
        return switch (of(lvalue)) {
            case InMemory object -> pinned(object);
            case Place.InBits(InMemory unit, Field field) -> new Place.InBits(pinned(unit), field);
            case Place.InRegister variable -> variable;
        };
    }

    private InMemory pinned(InMemory place) {
        Value base = function.code.snapshot(place.base());
        return new InMemory(base, place.offset(), place.type(), place.alignment(), place.member(), place.scope());
    }

    Value addressOf(Expr.Lvalue lvalue) {
        return function.memory.addressOf(inMemory(lvalue));
    }

    private InMemory inMemory(Expr.Lvalue lvalue) {
        return (InMemory) of(lvalue);
    }

    private Place of(Variable variable, CType type) {
        if (function.isInRegister(variable)) return new Place.InRegister((Register) function.home(variable), type);
        Value address = variable.isAutomatic()
                ? function.home(variable)
                : function.symbols.lower(variable).address();
        if (variable.has(Flag.THREAD_LOCAL)) address = function.code.builder.unary(Op.THREAD_ADDRESS, address);
        return new InMemory(address, 0, type, variable.type().alignment(), 0, 0);
    }

    private Place member(Expr.Member member) {
        Field field = member.field();
        var owner = (StructType) member.base().type().unqualified();
        boolean punned = owner.isUnion() || member.base().type().has(CType.MAY_ALIAS);
        InMemory place = inMemory(member.base())
                .part(field.offset(), member.type())
                .asMember(punned ? InMemory.PUNNED : memberNumber(field));
        return field.isBitField() ? new Place.InBits(place, field) : place;
    }

    private static int memberNumber(Field field) {
        // An array of length zero marks a spot, and is used to reach the members after it.
        boolean isMarker = field.type().isComplete() && field.type().size() == 0;
        return isMarker || field.isBitField() || field.offset() >= Integer.MAX_VALUE ? 0 : (int) field.offset() + 1;
    }

    /// The object of `type` at `pointer`. Where the pointer visibly comes from another lvalue, as in `u.words[i]`,
    /// what is known about that one carries over.
    private InMemory dereference(Expr pointer, CType type) {
        if (pointer instanceof Expr.PointerAdd sum) return element(dereference(sum.pointer(), type), sum);
        if (pointer instanceof Expr.AddressOf address) {
            InMemory whole = inMemory(address.operand()).part(0, type);
            boolean decays = address.operand().type().isArray();
            return decays || whole.member() == 0 ? whole : whole.asMember(InMemory.PUNNED);
        }
        if (pointer instanceof Expr.Convert decay
                && isRowOf(decay.operand().type().pointee(), type)) {
            CType row = requireNonNull(decay.operand().type().pointee());
            InMemory first = dereference(decay.operand(), row).part(0, type);
            return isCastAddress(pointer) ? first.asMember(InMemory.PUNNED) : first;
        }
        Value address = function.expressions.value(pointer);
        int member = isCastAddress(pointer) ? InMemory.PUNNED : 0;
        return new InMemory(address, 0, type, type.alignment(), member, restrictScope(pointer));
    }

    /// Whether `row` is an array of `element`s, as `a[i]` is in `a[i][j]`.
    private static boolean isRowOf(@Nullable CType row, CType element) {
        CType own = row == null ? null : row.elementType();
        return own != null && Types.compatibleUnqualified(own, element);
    }

    private InMemory element(InMemory first, Expr.PointerAdd sum) {
        Value bytes = function.expressions.byteDistance(sum);
        if (bytes instanceof Constant constant) return first.part(constant.low(), first.type());
        long stride = sum.stride() instanceof Expr.IntegerConstant known
                ? known.value()
                : first.type().alignment();
        int alignment = (int) Long.lowestOneBit(first.alignment() | stride);
        // The constant offset stays apart, so that the arrays in a structure can share one scaled index.
        Value base = function.code.builder.binary(Op.PTRADD, first.base(), bytes);
        return new InMemory(base, first.offset(), first.type(), alignment, first.member(), first.scope());
    }

    /// `*(int *) &x` breaks C's aliasing rules, but its intent is plain, and gcc honours it.
    private static boolean isCastAddress(Expr pointer) {
        return pointer instanceof Expr.Convert cast
                && (cast.operand() instanceof Expr.AddressOf || isCastAddress(cast.operand()));
    }

    /// Whether a `restrict` parameter is plainly pointed somewhere else, as when two buffers trade places. That breaks
    /// C's rules, but gcc goes by the values that the parameters came with, so programs get away with it.
    boolean rebindsRestrict(Expr.Assign assignment) {
        int scope = restrictScopeOf(assignment.target());
        return scope != 0 && leavesScope(assignment.value(), scope);
    }

    private boolean leavesScope(Expr pointer, int scope) {
        if (pointer instanceof Expr.Convert cast) return leavesScope(cast.operand(), scope);
        if (pointer instanceof Expr.PointerAdd sum) return leavesScope(sum.pointer(), scope);
        if (pointer instanceof Expr.Load) return restrictScope(pointer) != scope;
        return pointer instanceof Expr.AddressOf || pointer instanceof Expr.Conditional;
    }

    /// The scope of the `restrict` parameter that `pointer` is plainly based on (C17 6.7.3.1p3), or 0.
    private int restrictScope(Expr pointer) {
        if (pointer instanceof Expr.Load load) return restrictScopeOf(load.source());
        if (pointer instanceof Expr.Update update) return restrictScopeOf(update.target());
        return pointer instanceof Expr.Convert cast ? restrictScope(cast.operand()) : 0;
    }

    private int restrictScopeOf(Expr.Lvalue holder) {
        return holder instanceof Expr.VariableRef reference ? function.restrictScope(reference.variable()) : 0;
    }
}
