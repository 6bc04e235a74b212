package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.VectorType;
import dev.whet.source.Diagnostic;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The operators that designate objects or take their addresses: `*`, `[]`, `.`, `->`, `&` and compound literals.
public final class Places {
    private final Checker checker;

    /// The arrays that are parts of values, as in `f().array`: they can be indexed, but are not lvalues.
    private final Set<Expr> arrayValues = Collections.newSetFromMap(new IdentityHashMap<>());

    Places(Checker checker) {
        this.checker = checker;
    }

    /// How a message refers to an expression.
    static String describe(Expr expression) {
        if (expression instanceof Expr.Load load) return describe(load.source());
        if (expression instanceof Expr.VariableRef reference && Strings.bytesOf(reference) == null) {
            return "'" + reference.variable().name() + "'";
        }
        if (expression instanceof Expr.FunctionRef reference) return "'" + reference.function() + "'";
        if (expression instanceof Expr.Member member)
            return "'" + member.field().name() + "'";
        return expression instanceof Expr.Lvalue ? "this object" : "this value";
    }

    /// The address of `place`, as a pointer of the given type.
    static Expr address(Expr.Lvalue place, PointerType type, int position) {
        if (place instanceof Expr.Dereference dereference) return Conversions.convert(dereference.pointer(), type);
        Variable variable = enclosingVariable(place);
        if (variable != null) variable.markAddressTaken();
        return new Expr.AddressOf(place, type, position);
    }

    private static @Nullable Variable enclosingVariable(Expr.Lvalue place) {
        if (place instanceof Expr.VariableRef reference) return reference.variable();
        if (place instanceof Expr.Member member) return enclosingVariable(member.base());
        if (place instanceof Expr.ComplexPart part) return enclosingVariable(part.base());
        return place instanceof Expr.CompoundLiteral literal ? literal.variable() : null;
    }

    public Expr addressOf(Expr operand, int position) {
        if (!(operand instanceof Expr.Lvalue place) || place.type().isInvalid() || arrayValues.contains(place)) {
            return checker.reject(operand, position, "'&' needs a variable or another object, not a value");
        }
        if (Conversions.bitWidthOf(place) != 0) {
            return checker.error(position, "%s is a bit-field, so it has no address", describe(place));
        }
        return checkedAddress(place, new PointerType(place.type()), position);
    }

    /// As [#address], for an address that the program asks for.
    Expr checkedAddress(Expr.Lvalue place, PointerType type, int position) {
        Variable variable = enclosingVariable(place);
        if (variable == null || !variable.has(Symbol.Flag.REGISTER)) return address(place, type, position);
        return checker.error(position, "'%s' is declared 'register', so it has no address", variable);
    }

    /// An operand of `[]`, which in GNU C may be a `register` array.
    private Expr indexable(Expr operand) {
        CType element = operand.type().elementType();
        return element != null && operand instanceof Expr.Lvalue array
                ? address(array, new PointerType(element), array.position())
                : checker.conversions.value(operand);
    }

    public Expr dereference(Expr operand, int position) {
        Expr pointer = checker.conversions.value(operand);
        CType target = pointer.type().pointee();
        if (target != null && !pointer.type().isNullPointer()) return new Expr.Dereference(pointer, target, position);
        return checker.reject(pointer, position, "'*' needs a pointer, not '%s'", pointer.type());
    }

    /// A vector is indexed as an array of its lanes would be. A lane of a value is a value.
    private Expr lane(Expr base, VectorType vector, Expr subscript, int position) {
        Expr.Lvalue place = base instanceof Expr.Lvalue object ? object : checker.synthesis.objectHolding(base, vector);
        CType lane = vector.lane().qualified(base.type().qualifiers() & ~CType.ATOMIC);
        Expr element = subscript(address(place, new PointerType(lane), position), subscript, position);
        return base instanceof Expr.Lvalue ? element : checker.conversions.value(element);
    }

    public Expr subscript(Expr base, Expr subscript, int position) {
        if (base.type().unqualified() instanceof VectorType vector) return lane(base, vector, subscript, position);
        Expr left = indexable(base);
        Expr right = indexable(subscript);
        boolean swapped = !left.type().isPointer() && right.type().isPointer();
        Expr pointer = swapped ? right : left;
        Expr index = swapped ? left : right;
        CType target = pointer.type().pointee();
        if (index.type().isInvalid()) return index;
        if (target == null || target.isFunction()) {
            return checker.reject(pointer, position, "'[]' needs an array or a pointer, not '%s'", pointer.type());
        }
        if (!index.type().isInteger()) {
            return checker.error(position, "an index must be an integer, not '%s'", index.type());
        }
        return dereference(checker.operators.pointerAdd(pointer, index, position), position);
    }

    /// `base.name`
    public Expr member(Expr base, Token name, int position) {
        CType type = base.type();
        if (type.unqualified() instanceof StructType struct) {
            if (base instanceof Expr.Lvalue place) return select(place, struct, name);
            return partOfValue(select(placeOf(base), struct, name));
        }
        CType target = type.pointee();
        if (target != null && target.isStruct()) return wrongOperator(base, "is a pointer", ".", "->", position);
        if (target != null && target.isInvalid()) return new Expr.Invalid(position);
        return checker.reject(base, position, "'.' needs a structure or a union, not '%s'", type);
    }

    /// `base->name`
    public Expr memberThroughPointer(Expr base, Token name, int position) {
        if (base.type().isStruct()) return wrongOperator(base, "is not a pointer", "->", ".", position);
        Expr pointer = checker.conversions.value(base);
        CType target = pointer.type().pointee();
        if (target != null && target.unqualified() instanceof StructType struct) {
            return select(new Expr.Dereference(pointer, target, position), struct, name);
        }
        if (target != null && target.isInvalid()) return new Expr.Invalid(position);
        return checker.reject(
                pointer, position, "'->' needs a pointer to a structure or a union, not '%s'", pointer.type());
    }

    private Expr wrongOperator(Expr base, String reason, String written, String wanted, int position) {
        checker.diagnostics
                .error(position, "%s %s, so '%s' cannot reach its members", describe(base), reason, written)
                .help("write '%s'", wanted)
                .report();
        return new Expr.Invalid(position);
    }

    private Expr select(Expr.Lvalue base, StructType struct, Token name) {
        int index = indexOfMember(struct, name);
        if (index < 0) return new Expr.Invalid(name.position());
        Field field = struct.fields().get(index);
        int inherited = base.type().qualifiers() & ~(CType.ATOMIC | CType.RESTRICT);
        var member = new Expr.Member(
                VariableStructs.originFor(base, struct, field),
                field,
                field.type().qualified(inherited),
                name.position());
        return field.name() != null
                ? member
                : select(member, (StructType) field.type().unqualified(), name);
    }

    /// As [StructType#indexOf], but a failure is reported.
    int indexOfMember(StructType struct, Token name) {
        int index = struct.indexOf(name.spelling());
        if (index >= 0) return index;
        String format = struct.isComplete()
                ? "'%s' has no member named '%s'"
                : "'%s' is incomplete, so its member '%s' is unknown";
        Diagnostic error = checker.diagnostics.error(name.position(), format, struct, name);
        Misspellings.offer(error, name.spelling(), struct.memberNames());
        error.report();
        return -1;
    }

    /// An object that holds a value, so that its parts can be selected.
    private Expr.Lvalue placeOf(Expr value) {
        if (value instanceof Expr.Load load && !load.source().type().has(CType.ATOMIC)) return load.source();
        return checker.synthesis.objectHolding(value, value.type());
    }

    /// A part of a value is a value too, except that an array must stay an object in order to be indexed.
    private Expr partOfValue(Expr part) {
        if (!part.type().isArray()) return checker.conversions.value(part);
        arrayValues.add(part);
        return part;
    }

    /// `__real__ operand` or `__imag__ operand`.
    public Expr complexPart(Expr operand, boolean imaginary, int position) {
        CType type = operand.type();
        if (type.unqualified() instanceof ComplexType complex) {
            CType part = complex.part().qualified(type.qualifiers() & ~CType.ATOMIC);
            if (operand instanceof Expr.Lvalue place) return new Expr.ComplexPart(place, imaginary, part, position);
            return partOfValue(new Expr.ComplexPart(placeOf(operand), imaginary, part, position));
        }
        if (!type.isReal()) return checker.operators.mismatch(imaginary ? "__imag__" : "__real__", operand, position);
        return imaginary ? checker.operators.comma(operand, Synthesis.integer(0, type, position), position) : operand;
    }

    /// `*(type *) 0`, from which `offsetof` measures.
    public Expr objectAtZero(CType type, int position) {
        return new Expr.Dereference(Synthesis.integer(0, new PointerType(type), position), type, position);
    }

    public InitializerBuilder beginCompoundLiteral(CType type, int position) {
        return new InitializerBuilder(checker, type, !checker.isInFunction(), position);
    }

    /// Begins a literal that states a storage class.
    public InitializerBuilder beginCompoundLiteral(Specifiers specifiers, CType type, int position) {
        if (specifiers.isThreadLocal()) checker.error(position, "a thread-local compound literal is not supported");
        if (!specifiers.is(TokenKind.STATIC) && !specifiers.isConstexpr()) return beginCompoundLiteral(type, position);
        var builder = new InitializerBuilder(
                checker, type.qualified(specifiers.isConstexpr() ? CType.CONST : 0), true, position);
        if (specifiers.isConstexpr()) builder.requireExactValues();
        return builder;
    }

    public Expr compoundLiteral(InitializerBuilder builder, int position) {
        Initializer contents = builder.finish();
        CType type = builder.completedType();
        if (!builder.isStatic()) {
            return new Expr.CompoundLiteral(checker.newAutomatic("literal", type, position), contents, type, position);
        }
        Variable object = checker.newStatic(ConstantEvaluator.LITERAL_NAME, type, Variable.Storage.STATIC, position);
        object.setInitializer(contents);
        if (builder.isConstexpr()) object.set(Symbol.Flag.CONSTEXPR);
        return Identifiers.reference(object, position);
    }
}
