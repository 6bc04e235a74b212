package dev.whet.lang.c.check;

import static dev.whet.lang.c.check.Synthesis.binary;
import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.VariableArrayType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// GNU C's structures and unions with variable-length members.
///
/// They are first laid out as if those members were empty. The true size, and the offsets of the later members, are
/// computed into hidden variables where the type is defined. Such objects can be assigned, but are never values.
final class VariableStructs {
    private VariableStructs() {}

    /// Completes the layout of `type`, if it has a variable-length member.
    static void layOut(Checker checker, StructType type, int position) {
        Map<Field, VariableArrayType.SizeHolder> offsets = new HashMap<>();
        Expr end = null;
        Field anchor = null;
        for (Field field : type.fields()) {
            if (end == null && !field.type().isVariableLength()) continue;
            Expr start = size(field.offset(), position);
            if (end != null && !type.isUnion()) {
                // Adjacent bit-fields move together.
                start = field.isBitField() && anchor != null
                        ? binary(
                                BinaryOperator.ADD,
                                load(offsets.get(anchor), position),
                                field.offset() - anchor.offset())
                        : roundUp(end, field.alignment());
                offsets.put(field, checker.arraySizes.hold(start));
                start = load(offsets.get(field), position);
            }
            if (anchor == null || !field.isBitField()) anchor = field.isBitField() ? field : null;
            Expr past = binary(BinaryOperator.ADD, start, extent(field, position));
            end = load(
                    checker.arraySizes.hold(
                            type.isUnion() ? greater(past, end == null ? size(type.size(), position) : end) : past),
                    position);
        }
        if (end != null) type.vary(checker.arraySizes.hold(roundUp(end, type.alignment())), offsets);
    }

    private static Expr extent(Field field, int position) {
        return field.isBitField()
                ? size(Math.ceilDiv(field.bitOffset() + field.bitWidth(), Byte.SIZE), position)
                : ArraySizes.byteCount(field.type(), position);
    }

    /// `base`, moved so that `field` lies at its constant offset from the result.
    static Expr.Lvalue originFor(Expr.Lvalue base, StructType type, Field field) {
        VariableArrayType.SizeHolder offset = type.runTimeOffset(field);
        if (offset == null) return base;
        int position = base.position();
        var pointer = new PointerType(base.type());
        Expr shift = binary(
                BinaryOperator.SUBTRACT, Conversions.convert(load(offset, position), BasicType.LONG), field.offset());
        Expr one = Synthesis.integer(1, BasicType.LONG, position);
        return new Expr.Dereference(
                new Expr.PointerAdd(Places.address(base, pointer, position), shift, one, pointer, position),
                base.type(),
                position);
    }

    /// `to = from`, without a result.
    static Expr copy(Checker checker, Expr.Lvalue to, Expr.Lvalue from, int position) {
        Expr target = Places.address(to, PointerType.TO_VOID, position);
        Expr source = Places.address(from, PointerType.TO_VOID, position);
        Expr size = ArraySizes.byteCount(to.type(), position);
        return Conversions.convert(
                checker.builtins.callLibrary("memmove", position, target, source, size), BasicType.VOID);
    }

    private static Expr load(VariableArrayType.@Nullable SizeHolder holder, int position) {
        return Synthesis.load(Identifiers.reference((Variable) requireNonNull(holder), position));
    }

    private static Expr size(long bytes, int position) {
        return Synthesis.integer(bytes, BasicType.UNSIGNED_LONG, position);
    }

    private static Expr roundUp(Expr bytes, int alignment) {
        return binary(BinaryOperator.AND, binary(BinaryOperator.ADD, bytes, alignment - 1), -alignment);
    }

    private static Expr greater(Expr a, Expr b) {
        return Synthesis.choose(Synthesis.compare(Relation.GREATER, a, b), a, b);
    }
}
