package dev.whet.lang.c.type;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/// The rules of C17 6.2.7 and 6.3.1: compatible and composite types, promotions and common types.
public final class Types {
    private static final int LANGUAGE_QUALIFIERS =
            CType.CONST | CType.VOLATILE | CType.RESTRICT | CType.ATOMIC | CType.NOWHERE;

    /// Room for the C library's `jmp_buf`.
    public static final CType JUMP_BUFFER = new ArrayType(BasicType.LONG, 25);

    private Types() {}

    /// Whether two types, qualifiers included, may describe the same object or function.
    public static boolean compatible(CType a, CType b) {
        if (a.isInvalid() || b.isInvalid()) return true;
        return ((a.qualifiers() ^ b.qualifiers()) & LANGUAGE_QUALIFIERS) == 0 && compatibleUnqualified(a, b);
    }

    /// Like [#compatible], but for the top-level qualifiers.
    public static boolean compatibleUnqualified(CType first, CType second) {
        CType a = first.unqualified();
        CType b = second.unqualified();
        if (a == b || a.isInvalid() || b.isInvalid()) return true;
        return switch (a) {
            case BasicType basic -> b instanceof EnumType other && other.basic() == basic;
            case EnumType enumeration -> b == enumeration.basic();
            case PointerType pointer -> b instanceof PointerType other && compatible(pointer.target(), other.target());
            case ComplexType complex -> b instanceof ComplexType other && complex.part() == other.part();
            case FunctionType function -> b instanceof FunctionType other && compatibleFunctions(function, other);
            case ArrayType _, VariableArrayType _ -> compatibleArrays(a, b);
            case VectorType _ -> a.equals(b);
            case StructType struct -> b instanceof StructType other && struct.hasSameMembersAs(other);
            case QualifiedType _ -> false;
        };
    }

    private static boolean compatibleArrays(CType a, CType b) {
        CType otherElement = b.elementType();
        if (otherElement == null || !compatibleUnqualified(requireNonNull(a.elementType()), otherElement)) return false;
        if (!(a instanceof ArrayType x && b instanceof ArrayType y)) return true;
        return !x.isComplete() || !y.isComplete() || x.length() == y.length();
    }

    private static boolean compatibleFunctions(FunctionType a, FunctionType b) {
        if (!compatibleUnqualified(a.result(), b.result())) return false;
        if (!a.prototyped()) return acceptsPromotedArguments(b);
        if (!b.prototyped()) return acceptsPromotedArguments(a);
        if (a.variadic() != b.variadic()
                || a.parameters().size() != b.parameters().size()) return false;
        for (int i = 0; i < a.parameters().size(); i++) {
            CType x = a.parameters().get(i);
            CType y = b.parameters().get(i);
            if (!compatibleUnqualified(x, y) && !standsFor(x, y) && !standsFor(y, x)) return false;
        }
        return true;
    }

    private static boolean standsFor(CType parameter, CType member) {
        if (!(parameter instanceof StructType union && union.isTransparent())) return false;
        for (Field field : union.fields()) {
            if (compatibleUnqualified(field.type(), member)) return true;
        }
        return false;
    }

    private static boolean acceptsPromotedArguments(FunctionType function) {
        for (CType parameter : function.parameters()) {
            if (!compatibleUnqualified(parameter, promoteArgument(parameter))) return false;
        }
        return !function.variadic();
    }

    /// The type that says all that two compatible types say.
    public static CType composite(CType a, CType b) {
        if (a == b) return a;
        return switch (a) {
            case QualifiedType(CType base, int qualifiers, int alignment) ->
                new QualifiedType(composite(base, b.unqualified()), qualifiers, alignment);
            case PointerType(CType target)
            when b.unqualified() instanceof PointerType other -> new PointerType(composite(target, other.target()));
            case ArrayType(CType element, long length)
            when b.unqualified() instanceof ArrayType other ->
                new ArrayType(composite(element, other.element()), Math.max(length, other.length()));
            case ArrayType array when !array.isComplete() && b.isVariableLength() -> b;
            // C17 6.2.7p3: a constant size wins. In `?:`, the variable one may never be evaluated.
            case VariableArrayType _
            when b.unqualified() instanceof ArrayType other && other.isComplete() -> other.qualified(a.qualifiers());
            case FunctionType function when b instanceof FunctionType other -> compositeFunction(function, other);
            default -> a;
        };
    }

    private static FunctionType compositeFunction(FunctionType a, FunctionType b) {
        if (!a.prototyped()) return b;
        if (!b.prototyped()) return a;
        List<CType> parameters = new ArrayList<>(a.parameters().size());
        for (int i = 0; i < a.parameters().size(); i++) {
            parameters.add(composite(a.parameters().get(i), b.parameters().get(i)));
        }
        return new FunctionType(composite(a.result(), b.result()), parameters, a.variadic(), true);
    }

    /// The integer promotions. An enumeration becomes its underlying type, and other types are unchanged.
    public static CType promote(CType type) {
        BasicType basic = type.basic();
        if (basic == null) return type.unqualified();
        return basic.isInteger() && basic.size() < 4 ? BasicType.INT : basic;
    }

    /// The default argument promotions.
    public static CType promoteArgument(CType type) {
        return type.basic() == BasicType.FLOAT ? BasicType.DOUBLE : promote(type);
    }

    /// The type that the usual arithmetic conversions give two arithmetic types.
    public static CType common(CType a, CType b) {
        BasicType real = commonReal(realPart(promote(a)), realPart(promote(b)));
        return a.isComplex() || b.isComplex() ? new ComplexType(real) : real;
    }

    private static BasicType commonReal(BasicType a, BasicType b) {
        BasicType higher = a.compareTo(b) >= 0 ? a : b;
        BasicType lower = higher == a ? b : a;
        boolean losesValues = higher.isSigned() && !lower.isSigned() && higher.size() == lower.size();
        return losesValues ? higher.toUnsigned() : higher;
    }

    /// The real type that corresponds to an arithmetic type.
    public static BasicType realPart(CType type) {
        return type.unqualified() instanceof ComplexType complex ? complex.part() : requireNonNull(type.basic());
    }

    /// Whether an object of this type is `const` or has a `const` part, and so cannot be assigned.
    public static boolean containsConst(CType type) {
        CType element = type.elementType();
        if (element != null) return containsConst(element);
        return type.has(CType.CONST) || (type.unqualified() instanceof StructType struct && struct.hasConstMember());
    }

    /// Whether a variable-length array occurs in the type's chain of declarators.
    public static boolean isVariablyModified(CType type) {
        return switch (type.unqualified()) {
            case VariableArrayType _ -> true;
            case StructType struct -> struct.isVariableLength();
            case ArrayType array -> isVariablyModified(array.element());
            case PointerType pointer -> isVariablyModified(pointer.target());
            case FunctionType function -> isVariablyModified(function.result());
            default -> false;
        };
    }

    /// What is left of `budget` after one is taken for each part of the type, written with no `typedef`; or else -1.
    public static int spend(int budget, CType type) {
        if (budget <= 0) return -1;
        int left = budget - 1;
        return switch (type.unqualified()) {
            case PointerType pointer -> spend(left, pointer.target());
            case ArrayType array -> spend(left, array.element());
            case VariableArrayType array -> spend(left, array.element());
            case FunctionType function -> {
                for (CType parameter : function.parameters()) left = spend(left, parameter);
                yield spend(left, function.result());
            }
            default -> left;
        };
    }

    /// A new `__builtin_va_list` type: an array of one structure, laid out as in the ABI (3.5.7).
    public static ArrayType newVaList() {
        var tag = new StructType("__va_list_tag", false);
        List<StructLayout.Member> members = List.of(
                plainMember("gp_offset", BasicType.UNSIGNED_INT),
                plainMember("fp_offset", BasicType.UNSIGNED_INT),
                plainMember("overflow_arg_area", PointerType.TO_VOID),
                plainMember("reg_save_area", PointerType.TO_VOID));
        StructLayout.complete(tag, members, StructLayout.Rules.PLAIN, 0);
        return new ArrayType(tag, 1);
    }

    private static StructLayout.Member plainMember(String name, CType type) {
        return new StructLayout.Member(name, type, StructLayout.Member.NOT_BIT_FIELD, 0, false);
    }

    /// Whether an object of the type is an array, or has one as a member at any depth.
    public static boolean containsArray(CType type) {
        return type.isArray() || (type.unqualified() instanceof StructType struct && struct.hasArrayMember());
    }

    /// The type without qualifiers, also on an array's elements.
    public static CType withoutQualifiers(CType type) {
        return switch (type.unqualified()) {
            case ArrayType array -> new ArrayType(withoutQualifiers(array.element()), array.length());
            case VariableArrayType array ->
                new VariableArrayType(withoutQualifiers(array.element()), array.byteCount());
            case CType other -> other;
        };
    }

    /// Whether single instructions access an atomic object of `size` bytes.
    public static boolean isLockFree(long size) {
        return size > 0 && size <= 8 && Long.bitCount(size) == 1;
    }
}
