package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Answers `__builtin_object_size`: how many bytes there are, at most, from a pointer to the end of its object.
///
/// It follows the shape of the expression and, once the function is complete, local pointers that are given a value
/// in only one place.
public final class ObjectSizes {
    public static final long UNKNOWN = -1;

    /// The most variables that one question looks through.
    private static final int MAX_DETOURS = 16;

    /// A place `offset` bytes into an object of `size`; or anywhere in it, if not `exact`.
    private record Extent(long size, long offset, boolean exact) {
        static Extent whole(long size) {
            return new Extent(size, 0, true);
        }

        Extent plus(@Nullable Constant index, @Nullable Constant stride) {
            if (!exact || index == null || stride == null) return new Extent(size, 0, false);
            return new Extent(size, offset + index.low() * stride.low(), true);
        }
    }

    private final boolean byMember;
    private int detours;

    private ObjectSizes(boolean byMember, int detours) {
        this.byMember = byMember;
        this.detours = detours;
    }

    /// The room after `pointer`, or [#UNKNOWN].
    ///
    /// @param byMember whether an array in a structure counts as an object of its own
    /// @param complete whether all of the function has been read
    public static long of(Expr pointer, boolean byMember, boolean complete) {
        Extent extent = new ObjectSizes(byMember, complete ? MAX_DETOURS : 0).pointer(pointer);
        return extent == null || extent.offset < 0 ? UNKNOWN : Math.max(0, extent.size - extent.offset);
    }

    private @Nullable Extent pointer(Expr pointer) {
        return switch (pointer) {
            case Expr.Convert cast when cast.operand().type().isPointer() -> pointer(cast.operand());
            case Expr.AddressOf address -> place(address.operand());
            case Expr.PointerAdd sum -> {
                Extent base = pointer(sum.pointer());
                yield base == null
                        ? null
                        : base.plus(ConstantEvaluator.scalar(sum.index()), ConstantEvaluator.scalar(sum.stride()));
            }
            case Expr.Load load
            when load.source() instanceof Expr.VariableRef name && detours > 0 -> {
                detours--;
                Expr value = name.variable().soleValue();
                yield value == null ? null : pointer(value);
            }
            case Expr.Conditional choice -> larger(pointer(choice.then()), pointer(choice.otherwise()));
            case Expr.Call call -> allocation(call);
            case Expr.BuiltinCall call when call.builtin() == Builtin.ALLOCA -> product(call.arguments());
            default -> null;
        };
    }

    private static @Nullable Extent larger(@Nullable Extent a, @Nullable Extent b) {
        return a == null || b == null ? null : new Extent(Math.max(a.size, b.size), 0, false);
    }

    private static @Nullable Extent allocation(Expr.Call call) {
        FunctionSymbol callee = call.directCallee();
        if (callee == null || callee.isDefined()) return null;
        List<Expr> arguments = call.arguments();
        return switch (callee.symbolName()) {
            case "malloc" -> arguments.size() == 1 ? product(arguments) : null;
            case "calloc" -> arguments.size() == 2 ? product(arguments) : null;
            case "realloc", "aligned_alloc" -> arguments.size() == 2 ? product(arguments.subList(1, 2)) : null;
            default -> null;
        };
    }

    private static @Nullable Extent product(List<Expr> factors) {
        long size = 1;
        for (Expr factor : factors) {
            Constant value = ConstantEvaluator.scalar(factor);
            if (value == null || value.low() < 0 || value.low() > Integer.MAX_VALUE) return null;
            size *= value.low();
        }
        return Extent.whole(size);
    }

    private @Nullable Extent place(Expr.Lvalue place) {
        return switch (place) {
            case Expr.VariableRef name -> object(name.variable());
            case Expr.CompoundLiteral literal -> object(literal.variable());
            case Expr.Dereference target -> pointer(target.pointer());
            case Expr.Member member -> member(member);
            default -> null;
        };
    }

    /// Another file's structure may have more after it, for a flexible array member.
    private static @Nullable Extent object(Variable variable) {
        boolean known = variable.size() > 0
                && (variable.isDefined()
                        || variable.isAutomatic()
                        || !variable.type().isStruct());
        return known && !variable.type().isVariableLength() ? Extent.whole(variable.size()) : null;
    }

    private @Nullable Extent member(Expr.Member member) {
        CType type = member.type();
        if (byMember && type.isArray() && type.size() > 0 && !mayBeFlexible(member)) return Extent.whole(type.size());
        Extent whole = place(member.base());
        return whole == null ? null : whole.plus(Constant.i64(member.field().offset()), Constant.i64(1));
    }

    /// Whether a place ends an object that is reached by a pointer: programs allocate more for such an array.
    private static boolean mayBeFlexible(Expr.Lvalue place) {
        if (!(place instanceof Expr.Member member)) return place instanceof Expr.Dereference;
        var struct = (StructType) member.base().type().unqualified();
        boolean last = struct.isUnion()
                || member.field().offset() == struct.fields().getLast().offset();
        return last && mayBeFlexible(member.base());
    }
}
