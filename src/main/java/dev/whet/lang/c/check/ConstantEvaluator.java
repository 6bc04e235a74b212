package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.ConstantValue.Address;
import dev.whet.lang.c.tree.ConstantValue.Complex;
import dev.whet.lang.c.tree.ConstantValue.LabelDistance;
import dev.whet.lang.c.tree.ConstantValue.Scalar;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Evaluates constant expressions (C17 6.6). Like gcc, it accepts whatever it can fold, which is more than C requires.
///
/// Every method returns null for what is not constant.
final class ConstantEvaluator {
    /// The name of file-scope compound literals, whose contents an initializer may copy although they are not `const`.
    static final String LITERAL_NAME = "compound.literal";

    /// Whether the contents of initialized `const` objects count as constants, as they do in gcc's initializers.
    private final boolean readsObjects;

    private ConstantEvaluator(boolean readsObjects) {
        this.readsObjects = readsObjects;
    }

    static @Nullable ConstantValue evaluate(Expr value) {
        return new ConstantEvaluator(false).value(value);
    }

    /// The value of a real constant, or of a pointer made from an integer.
    static @Nullable Constant scalar(Expr value) {
        return new ConstantEvaluator(false).number(value);
    }

    /// The value of a scalar that initializes a static object.
    static @Nullable ConstantValue initialValue(Expr value) {
        return new ConstantEvaluator(true).value(value);
    }

    /// Where `place` is, if that is in a static object whose contents are known and do not change.
    static @Nullable Address locateKnownContents(Expr.Lvalue place) {
        if (place.type().has(CType.VOLATILE) || Conversions.bitWidthOf(place) != 0) return null;
        if (!(new ConstantEvaluator(true).address(place) instanceof Address address)) return null;
        if (!(address.symbol() instanceof Variable variable) || variable.initializer() == null) return null;
        boolean unchanging = variable.storage() == Variable.Storage.STRING_LITERAL
                || (variable.name().equals(LITERAL_NAME) && isSpelledOut(place))
                || (variable.type().has(CType.CONST) && !variable.has(Symbol.Flag.WEAK));
        long last = variable.size() - place.type().size();
        return unchanging && address.addend() >= 0 && address.addend() <= last ? address : null;
    }

    /// Whether the object itself stands in the expression. One that a stored pointer leads to may have been changed.
    private static boolean isSpelledOut(Expr place) {
        return switch (place) {
            case Expr.Member member -> isSpelledOut(member.base());
            case Expr.ComplexPart part -> isSpelledOut(part.base());
            case Expr.Dereference dereference -> isSpelledOut(dereference.pointer());
            case Expr.PointerAdd sum -> isSpelledOut(sum.pointer());
            case Expr.Convert cast -> isSpelledOut(cast.operand());
            case Expr.AddressOf address -> isSpelledOut(address.operand());
            default -> place instanceof Expr.VariableRef;
        };
    }

    private @Nullable ConstantValue value(Expr expression) {
        // Ordered by frequency: tables of numbers make this the hottest path of some files.
        if (expression instanceof Expr.IntegerConstant constant) return integer(constant.value(), constant.type());
        if (expression instanceof Expr.Convert convert) return convert(convert.operand(), convert.type());
        if (expression instanceof Expr.Binary binary) return binary(binary);
        if (expression instanceof Expr.AddressOf addressOf) return address(addressOf.operand());
        if (expression instanceof Expr.FloatingConstant constant) return new Scalar(constant.value());
        if (expression instanceof Expr.Load load) return load(load.source());
        if (expression instanceof Expr.Negate negate) return negate(value(negate.operand()));
        if (expression instanceof Expr.Complement complement) return complement(value(complement.operand()));
        if (expression instanceof Expr.Compare compare) return compare(compare);
        if (expression instanceof Expr.Conditional conditional) return conditional(conditional);
        if (expression instanceof Expr.Logical logical) return logical(logical);
        if (expression instanceof Expr.Not not) return not(truth(not.condition()));
        if (expression instanceof Expr.PointerAdd add) return pointerAdd(add);
        if (expression instanceof Expr.PointerDifference difference) return pointerDifference(difference);
        if (expression instanceof Expr.BuiltinCall call) return builtin(call);
        if (expression instanceof Expr.Call call) return libraryCall(call);
        return expression instanceof Expr.LabelAddress label ? new ConstantValue.LabelAddress(label.label(), 0) : null;
    }

    private @Nullable Constant number(Expr expression) {
        return value(expression) instanceof Scalar scalar ? scalar.value() : null;
    }

    private static Scalar integer(long value, CType type) {
        return new Scalar(Constant.of(Arithmetic.irType(type), value));
    }

    private static Scalar bool(boolean value) {
        return integer(value ? 1 : 0, BasicType.INT);
    }

    private @Nullable Boolean truth(Expr condition) {
        ConstantValue value = value(condition);
        if (value instanceof Scalar(Constant number)) return Arithmetic.isTrue(number);
        if (value instanceof Complex(Constant x, Constant y)) return Arithmetic.isTrue(x) || Arithmetic.isTrue(y);
        return isNeverNull(value) ? true : null;
    }

    private static @Nullable ConstantValue not(@Nullable Boolean truth) {
        return truth == null ? null : bool(!truth);
    }

    private @Nullable ConstantValue logical(Expr.Logical logical) {
        Boolean result = truth(logical.left());
        if (result != null && result == logical.isAnd()) result = truth(logical.right());
        return result == null ? null : bool(result);
    }

    private @Nullable ConstantValue conditional(Expr.Conditional conditional) {
        Boolean truth = truth(conditional.condition());
        return truth == null ? null : value(truth ? conditional.then() : conditional.otherwise());
    }

    private static @Nullable ConstantValue negate(@Nullable ConstantValue value) {
        return value instanceof Scalar || value instanceof Complex ? Arithmetic.negate(value) : null;
    }

    private static @Nullable ConstantValue complement(@Nullable ConstantValue value) {
        if (value instanceof Scalar(Constant bits)) return new Scalar(Arithmetic.apply(Op.NOT, bits.type(), bits));
        return value instanceof Complex(Constant x, Constant y) ? new Complex(x, Arithmetic.negate(y)) : null;
    }

    private @Nullable ConstantValue convert(Expr operand, CType to) {
        if (!to.isScalar() || operand.type().isVector()) return null;
        if (to.isBool()) {
            Boolean truth = truth(operand);
            return truth == null ? null : integer(truth ? 1 : 0, to);
        }
        ConstantValue value = value(operand);
        if (value == null) return null;
        if (value instanceof LabelDistance(Label from, Label target, long addend, int size)
                && to.isInteger()
                && to.size() <= size) {
            return new LabelDistance(from, target, addend, (int) to.size());
        }
        if (value instanceof ConstantValue.Relocatable relocatable) {
            if (relocatable.size() != to.size()) return null;
            return to.isPointer() || to.isInteger() ? value : null;
        }
        CType from = operand.type().isComplex() ? Types.realPart(operand.type()) : operand.type();
        if (to instanceof ComplexType(BasicType part)) return Arithmetic.convertParts(value, from, part);
        return new Scalar(Arithmetic.convert(Arithmetic.asComplex(value).real(), from, to));
    }

    private @Nullable ConstantValue binary(Expr.Binary binary) {
        ConstantValue left = value(binary.left());
        ConstantValue right = left == null ? null : value(binary.right());
        if (left == null || right == null) return null;
        BinaryOperator operator = binary.operator();
        if (binary.type().isComplex()) return Arithmetic.complex(operator, Types.realPart(binary.type()), left, right);
        if (left instanceof Scalar(Constant a) && right instanceof Scalar(Constant b)) {
            Constant result = Arithmetic.binary(operator, binary.type(), a, b);
            return result == null ? null : new Scalar(result);
        }
        if (operator == BinaryOperator.ADD) {
            if (right instanceof Scalar(Constant bytes)) return moved(left, bytes.low());
            if (left instanceof Scalar(Constant bytes)) return moved(right, bytes.low());
        }
        return operator == BinaryOperator.SUBTRACT ? minus(left, right) : null;
    }

    private @Nullable ConstantValue compare(Expr.Compare compare) {
        ConstantValue left = value(compare.left());
        ConstantValue right = left == null ? null : value(compare.right());
        Relation relation = compare.relation();
        CType type = compare.left().type();
        if (left instanceof Scalar(Constant a) && right instanceof Scalar(Constant b)) {
            return bool(Arithmetic.compare(relation, type, a, b));
        }
        if (left instanceof Complex a && right instanceof Complex b) {
            BasicType part = Types.realPart(type);
            boolean equal = Arithmetic.compare(Relation.EQUAL, part, a.real(), b.real())
                    && Arithmetic.compare(Relation.EQUAL, part, a.imaginary(), b.imaginary());
            return bool(equal == (relation == Relation.EQUAL));
        }
        if (minus(left, right) instanceof Scalar(Constant bytes)) {
            return bool(Arithmetic.compare(relation, BasicType.LONG, bytes, Constant.i64(0)));
        }
        boolean withNull = (isNull(right) && isNeverNull(left)) || (isNull(left) && isNeverNull(right));
        return withNull && relation.isEquality() ? bool(relation == Relation.NOT_EQUAL) : null;
    }

    private static boolean isNull(@Nullable ConstantValue value) {
        return value instanceof Scalar scalar && scalar.value().isZero();
    }

    private static boolean isNeverNull(@Nullable ConstantValue value) {
        return value instanceof Address address && !address.symbol().has(Symbol.Flag.WEAK);
    }

    private @Nullable ConstantValue address(Expr.Lvalue place) {
        if (place instanceof Expr.FunctionRef reference) return new Address(reference.function(), 0);
        if (place instanceof Expr.VariableRef(Variable variable, CType _, int _)) {
            return variable.isAutomatic() || variable.has(Symbol.Flag.THREAD_LOCAL) ? null : new Address(variable, 0);
        }
        if (place instanceof Expr.Member(Expr.Lvalue base, Field field, CType _, int _)) {
            return moved(address(base), field.offset());
        }
        if (place instanceof Expr.ComplexPart part) {
            return moved(address(part.base()), part.imaginary() ? part.type().size() : 0);
        }
        return place instanceof Expr.Dereference dereference ? value(dereference.pointer()) : null;
    }

    private static @Nullable ConstantValue moved(@Nullable ConstantValue pointer, long bytes) {
        if (pointer instanceof Address(Symbol symbol, long addend)) return new Address(symbol, addend + bytes);
        if (pointer instanceof ConstantValue.LabelAddress(Label label, long addend))
            return new ConstantValue.LabelAddress(label, addend + bytes);
        if (pointer instanceof LabelDistance(Label from, Label to, long addend, int size))
            return new LabelDistance(from, to, addend + bytes, size);
        return pointer instanceof Scalar(Constant number) ? integer(number.low() + bytes, BasicType.LONG) : null;
    }

    /// The difference of two values of 8 bytes, either of which may be an address.
    private static @Nullable ConstantValue minus(@Nullable ConstantValue left, @Nullable ConstantValue right) {
        if (left instanceof Address a && right instanceof Address b && a.symbol() == b.symbol()) {
            return integer(a.addend() - b.addend(), BasicType.LONG);
        }
        if (left instanceof ConstantValue.LabelAddress(Label to, long past)
                && right instanceof ConstantValue.LabelAddress(Label from, long before)) {
            return from.function() == to.function() ? new LabelDistance(from, to, past - before, Long.BYTES) : null;
        }
        return right instanceof Scalar(Constant bytes) ? moved(left, -bytes.low()) : null;
    }

    private @Nullable ConstantValue pointerAdd(Expr.PointerAdd add) {
        Constant index = number(add.index());
        Constant stride = number(add.stride());
        return index == null || stride == null ? null : moved(value(add.pointer()), index.low() * stride.low());
    }

    private @Nullable ConstantValue pointerDifference(Expr.PointerDifference difference) {
        Constant stride = number(difference.stride());
        if (stride == null) return null;
        ConstantValue distance = minus(value(difference.left()), value(difference.right()));
        if (distance instanceof Scalar(Constant bytes)) return integer(bytes.low() / stride.low(), BasicType.LONG);
        return stride.is(1) ? distance : null;
    }

    private @Nullable ConstantValue load(Expr.Lvalue source) {
        if (source instanceof Expr.ComplexPart part && load(part.base()) instanceof Complex whole) {
            return new Scalar(part.imaginary() ? whole.imaginary() : whole.real());
        }
        if (!source.type().isScalar() || !(readsObjects || isConstexpr(source))) return null;
        if (source instanceof Expr.VariableRef reference && reference.variable().isAutomatic())
            return reference.variable().knownValue();
        if (source instanceof Expr.Member member && member.field().isBitField()) return loadBits(member);
        if (source instanceof Expr.CompoundLiteral literal) {
            List<Initializer.Entry> entries = literal.initializer().entries();
            return entries.size() == 1 && entries.getFirst() instanceof Initializer.Store s ? value(s.value()) : null;
        }
        Address address = locateKnownContents(source);
        return address == null ? null : StaticImage.read(address, source.type());
    }

    /// Whether `place` is a `constexpr` object or a member of one (C23 6.6p7).
    private static boolean isConstexpr(Expr.Lvalue place) {
        if (place instanceof Expr.Member member) return isConstexpr(member.base());
        return place instanceof Expr.VariableRef reference
                && reference.variable().has(Symbol.Flag.CONSTEXPR);
    }

    private static @Nullable ConstantValue loadBits(Expr.Member member) {
        Address owner = locateKnownContents(member.base());
        return owner == null ? null : StaticImage.readBits(owner, member.field());
    }

    /// A call of one of the library's functions that gcc folds.
    private @Nullable ConstantValue libraryCall(Expr.Call call) {
        FunctionSymbol function = call.directCallee();
        if (function == null || function.isDefined() || function.linkage() != Symbol.Linkage.EXTERNAL) return null;
        // Outside initializers, only a call spelled with `__builtin_` is a constant.
        if (function.has(Symbol.Flag.NOT_LIBRARY) || (!readsObjects && !function.has(Symbol.Flag.BUILTIN))) return null;
        if (!call.type().isReal()) return null;
        List<ConstantValue> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            ConstantValue value = value(argument);
            if (value == null) return null;
            arguments.add(value);
        }
        Constant result = FoldedCalls.evaluate(function.symbolName(), arguments, call.type());
        return result == null ? null : new Scalar(result);
    }

    private @Nullable ConstantValue builtin(Expr.BuiltinCall call) {
        // Where a constant is required, the answer cannot wait for the optimizer.
        if (call.builtin() == Builtin.IS_CONSTANT) return integer(0, call.type());
        List<Expr> arguments = call.arguments();
        Constant x = arguments.isEmpty() ? null : number(arguments.getFirst());
        if (x == null) return null;
        if (call.builtin() == Builtin.MAKE_COMPLEX) {
            Constant imaginary = number(arguments.getLast());
            return imaginary == null ? null : new Complex(x, imaginary);
        }
        Op op = switch (call.builtin()) {
            case EXPECT -> Op.COPY;
            case COUNT_LEADING_ZEROS -> Op.CLZ;
            case COUNT_TRAILING_ZEROS -> Op.CTZ;
            case POPULATION_COUNT -> Op.POPCOUNT;
            case BYTE_SWAP -> Op.BSWAP;
            case FLOATING_ABSOLUTE -> Op.FABS;
            default -> null;
        };
        return op == null ? null : new Scalar(Arithmetic.apply(op, x.type(), x));
    }
}
