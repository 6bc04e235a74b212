package dev.whet.lang.c.type;

import org.jspecify.annotations.Nullable;

/// A C type. Typedef names are resolved away.
///
/// Qualifiers live in a [QualifiedType] wrapper, so take [#unqualified] before matching on a type's form. The
/// questions asked here look through the wrapper. Compare types with [Types#compatible], not `equals`.
public sealed interface CType
        permits BasicType,
                EnumType,
                ComplexType,
                VectorType,
                PointerType,
                ArrayType,
                VariableArrayType,
                FunctionType,
                StructType,
                QualifiedType {
    int CONST = 1;
    int VOLATILE = 2;
    int RESTRICT = 4;
    int ATOMIC = 8;
    /// The `may_alias` attribute: accesses through the type may touch an object of any type.
    int MAY_ALIAS = 16;

    /// Marks the target of [PointerType#NULL], which sets that type apart from `void *`.
    int NOWHERE = 32;

    /// The size in bytes: 1 for `void` and functions, as in GNU C, and 0 for incomplete and variable-length types.
    long size();

    /// The alignment in bytes.
    int alignment();

    /// Whether objects of this type have a known size, if only at run time.
    default boolean isComplete() {
        return true;
    }

    /// This type without its top-level qualifiers and alignment attribute.
    default CType unqualified() {
        return this;
    }

    /// The set of [#CONST] and its kin. An array has those of its elements.
    default int qualifiers() {
        return 0;
    }

    /// The basic type that represents this one: itself, or an enumeration's underlying type. Null for all others.
    default @Nullable BasicType basic() {
        return null;
    }

    /// The type of an array's elements, or null if this is not an array.
    default @Nullable CType elementType() {
        return null;
    }

    /// The type pointed to, or null if this is not a pointer.
    default @Nullable CType pointee() {
        return null;
    }

    /// This type with the `added` qualifiers too.
    default CType qualified(int added) {
        return added == 0 ? this : new QualifiedType(this, added, 0);
    }

    default boolean has(int qualifier) {
        return (qualifiers() & qualifier) != 0;
    }

    default boolean isVoid() {
        return basic() == BasicType.VOID;
    }

    default boolean isBool() {
        return basic() == BasicType.BOOL;
    }

    default boolean isInvalid() {
        return basic() == BasicType.INVALID;
    }

    /// Whether this is an integer type, `_Bool` and enumerations included.
    default boolean isInteger() {
        BasicType basic = basic();
        return basic != null && basic.isInteger();
    }

    /// `value` converted to this integer type of at most 8 bytes, and extended again by this type's signedness.
    default long wrap(long value) {
        if (isBool()) return value != 0 ? 1 : 0;
        int unused = Long.SIZE - Byte.SIZE * (int) size();
        return isSigned() ? value << unused >> unused : value << unused >>> unused;
    }

    /// Whether this is a signed integer type.
    default boolean isSigned() {
        BasicType basic = basic();
        return basic != null && basic.isSigned();
    }

    /// Whether this is `float`, `double` or `long double`.
    default boolean isFloating() {
        BasicType basic = basic();
        return basic != null && basic.isFloating();
    }

    default boolean isComplex() {
        return unqualified() instanceof ComplexType;
    }

    default boolean isVector() {
        return unqualified() instanceof VectorType;
    }

    default boolean isReal() {
        return isInteger() || isFloating();
    }

    default boolean isArithmetic() {
        return isReal() || isComplex();
    }

    default boolean isPointer() {
        return pointee() != null;
    }

    /// Whether this is C23's `nullptr_t`.
    default boolean isNullPointer() {
        CType target = pointee();
        return target != null && target.has(NOWHERE);
    }

    default boolean isScalar() {
        return isPointer() || isArithmetic();
    }

    default boolean isArray() {
        return elementType() != null;
    }

    default boolean isFunction() {
        return unqualified() instanceof FunctionType;
    }

    /// Whether this is a structure or a union.
    default boolean isStruct() {
        return unqualified() instanceof StructType;
    }

    /// Whether the size is known only at run time.
    default boolean isVariableLength() {
        return unqualified() instanceof VariableArrayType || sizeHolder() != null;
    }

    /// What holds the size at run time, if the type has variable length and is not `[*]`.
    default VariableArrayType.@Nullable SizeHolder sizeHolder() {
        if (unqualified() instanceof StructType struct) return struct.byteCount();
        return unqualified() instanceof VariableArrayType array ? array.byteCount() : null;
    }
}
