package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.QualifiedType;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.VariableArrayType;
import java.util.List;

/// Works out the type that specifiers, a declarator and their attributes give together.
public final class DeclaredTypes {
    private final Checker checker;

    DeclaredTypes(Checker checker) {
        this.checker = checker;
    }

    static long longestArrayOf(CType element) {
        return Long.MAX_VALUE / Math.max(1, element.size());
    }

    public CType of(Specifiers specifiers, Declarator declarator) {
        return derive(specifiers, declarator, false);
    }

    public CType ofTypeName(Specifiers specifiers, Declarator declarator) {
        return withTypeAttributes(of(specifiers, declarator), specifiers.attributesWith(declarator));
    }

    /// A parameter's type, in which an array or function has become a pointer (C17 6.7.6.3p7).
    CType ofParameter(Specifiers specifiers, Declarator declarator) {
        CType type = derive(specifiers, declarator, true);
        CType element = type.elementType();
        if (element == null) return type.isFunction() ? new PointerType(type) : type;
        int qualifiers = declarator.outermost() instanceof Declarator.Array array ? array.qualifiers() : 0;
        return new PointerType(element).qualified(qualifiers);
    }

    /// Applies the attributes that, in a typedef or type name, belong to the type rather than to an object.
    CType withTypeAttributes(CType type, Attributes attributes) {
        if (attributes.isEmpty() || type.isFunction()) return type;
        if (type.unqualified() instanceof StructType struct) applyTransparency(struct, attributes);
        CType result = attributes.has(AttributeKind.MAY_ALIAS) ? type.qualified(CType.MAY_ALIAS) : type;
        int alignment = attributes.alignment();
        if (alignment == 0) return result;
        return new QualifiedType(result.unqualified(), result.isArray() ? 0 : result.qualifiers(), alignment);
    }

    static void applyTransparency(StructType type, Attributes attributes) {
        if (!attributes.has(AttributeKind.TRANSPARENT_UNION) || !type.isUnion()) return;
        if (!type.fields().isEmpty()) type.makeTransparent();
    }

    private CType derive(Specifiers specifiers, Declarator declarator, boolean parameter) {
        CType type = withRepresentation(specifiers.type(), specifiers.attributesWith(declarator));
        List<Declarator.Derivation> steps = declarator.derivations();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Declarator.Derivation step = steps.get(i);
            if (step instanceof Declarator.Pointer(int qualifiers)) {
                type = qualify(new PointerType(type), qualifiers, declarator.position());
            } else if (step instanceof Declarator.Array array) {
                checkBrackets(array, parameter, i == 0);
                type = arrayOf(type, array);
            } else {
                type = functionReturning(type, (Parameters) step, declarator.position());
            }
        }
        return type;
    }

    CType qualify(CType type, int qualifiers, int position) {
        if (qualifiers == 0 || type.isInvalid()) return type;
        if ((qualifiers & CType.RESTRICT) != 0 && !isObjectPointer(type)) {
            return checker.typeError(position, "'restrict' applies only to pointers to objects, not to '%s'", type);
        }
        if ((qualifiers & CType.ATOMIC) != 0 && (type.isArray() || type.isFunction())) {
            return checker.typeError(position, "'%s' cannot be '_Atomic'", type);
        }
        return type.qualified(qualifiers);
    }

    private static boolean isObjectPointer(CType type) {
        CType element = type.elementType();
        if (element != null) return isObjectPointer(element);
        CType target = type.pointee();
        return target != null && !target.isFunction();
    }

    private void checkBrackets(Declarator.Array array, boolean parameter, boolean outermost) {
        if ((array.isStatic() || array.qualifiers() != 0) && !(parameter && outermost)) {
            checker.error(array.position(), "only a parameter's first '[]' can hold 'static' or qualifiers");
        }
        if (array.star() && !parameter) checker.error(array.position(), "'[*]' belongs only in a prototype");
    }

    private CType arrayOf(CType element, Declarator.Array array) {
        int position = array.position();
        if (element.isInvalid()) return element;
        if (element.isFunction()) return checker.typeError(position, "an array cannot hold functions");
        if (!element.isComplete()) {
            return checker.typeError(position, "an array cannot hold the incomplete type '%s'", element);
        }
        if (element.size() % element.alignment() != 0) {
            return checker.typeError(position, "an array's elements cannot be aligned to more than their size");
        }
        if (array.star() || (array.length() == null && element.isVariableLength())) {
            return new VariableArrayType(element, null);
        }
        if (array.length() == null) return new ArrayType(element, ArrayType.UNKNOWN_LENGTH);
        Expr length = checker.conversions.value(array.length());
        if (length.type().isInteger() && ConstantEvaluator.scalar(length) == null) {
            if (!checker.scopes.isFileScope()) return checker.arraySizes.arrayOf(element, length);
            return checker.typeError(position, "outside a function, an array's length must be a constant");
        }
        Expr.IntegerConstant count = checker.constants.integer(length, "an array's length");
        return count == null ? BasicType.INVALID : arrayOf(element, count, position);
    }

    private CType arrayOf(CType element, Expr.IntegerConstant count, int position) {
        long length = count.value();
        if (length < 0 && count.type().isSigned()) {
            return checker.typeError(position, "an array's length cannot be negative");
        }
        if (length < 0 || length > longestArrayOf(element)) {
            return checker.typeError(position, "the array is too large: its size must be below 2^63 bytes");
        }
        return element.isVariableLength() ? checker.arraySizes.arrayOf(element, count) : new ArrayType(element, length);
    }

    private CType functionReturning(CType result, Parameters parameters, int position) {
        if (!result.isArray() && !result.isFunction()) return parameters.functionType(result.unqualified());
        String what = result.isArray() ? "an array" : "a function";
        return parameters.functionType(checker.typeError(position, "a function cannot return %s", what));
    }

    /// Applies `mode`, `may_alias` and `vector_size`, which change the specifiers' type wherever they are written.
    private CType withRepresentation(CType type, Attributes attributes) {
        if (attributes.isEmpty() || type.isInvalid()) return type;
        Attributes.Attribute mode = attributes.find(AttributeKind.MODE);
        CType result = mode == null ? type : withMode(type, mode).qualified(type.qualifiers());
        if (attributes.has(AttributeKind.MAY_ALIAS)) result = result.qualified(CType.MAY_ALIAS);
        Attributes.Attribute vector = attributes.find(AttributeKind.VECTOR_SIZE);
        if (vector == null) return result;
        return checker.vectors.typeOf(result, vector.number(), vector.position());
    }

    CType withMode(CType type, Attributes.Attribute mode) {
        CType result = switch (AttributeKind.withoutUnderscores(mode.text())) {
            case "QI", "byte" -> BasicType.integer(1, type.isSigned());
            case "HI" -> BasicType.integer(2, type.isSigned());
            case "SI" -> BasicType.integer(4, type.isSigned());
            case "DI", "word", "pointer", "unwind_word" -> BasicType.integer(8, type.isSigned());
            case "TI" -> BasicType.integer(16, type.isSigned());
            case "SF" -> BasicType.FLOAT;
            case "DF" -> BasicType.DOUBLE;
            case "XF" -> BasicType.LONG_DOUBLE;
            case "TF" -> BasicType.FLOAT128;
            case "TC" -> new ComplexType(BasicType.FLOAT128);
            case "SC" -> new ComplexType(BasicType.FLOAT);
            case "DC" -> new ComplexType(BasicType.DOUBLE);
            case "XC" -> new ComplexType(BasicType.LONG_DOUBLE);
            default -> BasicType.INVALID;
        };
        if (type.isInteger() ? result.isInteger() : type.isArithmetic() && result.isArithmetic()) return result;
        return checker.typeError(mode.position(), "mode '%s' is not supported for '%s'", mode.text(), type);
    }
}
