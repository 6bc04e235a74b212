package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Signature;
import dev.whet.ir.Signature.Parameter;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Float128;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.Types;
import dev.whet.lang.c.type.VectorType;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How C's types appear in IR.
final class IrTypes {
    /// The most bytes that one variable in a frame, one argument or one initializer may take.
    static final long MAX_OBJECT_SIZE = 1L << 30;

    private static final int LARGE_ARRAY = 16;

    private IrTypes() {}

    /// Whether values of the type are kept in memory: structures, unions, complex numbers, arrays and odd vectors.
    static boolean isAggregate(CType type) {
        return type.basic() == null && !type.isPointer() && !fillsVectorRegister(type);
    }

    private static boolean fillsVectorRegister(CType type) {
        return type.unqualified() instanceof VectorType vector && vector.fillsRegister();
    }

    /// The type of the IR value that stands for a C value; for an aggregate, that is its address.
    static Type of(CType type) {
        BasicType basic = type.basic();
        if (basic == null) {
            return type.unqualified() instanceof VectorType vector && vector.fillsRegister()
                    ? requireNonNull(of(vector.lane()).vector())
                    : Type.PTR;
        }
        return switch (basic) {
            case VOID -> Type.VOID;
            case FLOAT -> Type.F32;
            case DOUBLE -> Type.F64;
            case LONG_DOUBLE -> Type.F80;
            case FLOAT128 -> Float128.CARRIER;
            default -> Type.integer((int) basic.size());
        };
    }

    /// The type in which an argument or a result travels: narrow integers are extended to 32 bits.
    static Type passed(CType type) {
        return type.isInteger() && type.size() < Type.I32.bytes() ? Type.I32 : of(type);
    }

    /// Whether the type is an empty structure, which takes no part in a call.
    static boolean isEmpty(CType type) {
        return type.size() == 0;
    }

    /// The ABI (3.1.2) aligns array variables of at least 16 bytes to 16. That is relied on only for our own.
    static int alignment(Variable variable) {
        boolean isOurs = variable.isAutomatic() || (variable.isDefined() && variable.section() == null);
        boolean isLargeArray = variable.type().isArray() && variable.size() >= LARGE_ARRAY;
        return Math.max(variable.alignment(), isOurs && isLargeArray ? LARGE_ARRAY : 1);
    }

    /// Refuses, at `position`, a call or a function that would pass too large a value of `type`.
    static void requirePassable(CType type, int position) {
        if (type.size() > MAX_OBJECT_SIZE) {
            throw new CompileException(position, "passing '" + type + "', of more than 1 GiB, is not supported");
        }
    }

    static Signature signature(FunctionSymbol function) {
        requirePassable(function.signature().result(), function.position());
        for (CType parameter : function.signature().parameters()) requirePassable(parameter, function.position());
        FunctionType type = function.signature();
        FunctionSymbol.Definition definition = function.definition();
        if (definition == null) {
            // Without a prototype, the function may turn out to be variadic.
            int fixedCount =
                    type.variadic() || !type.prototyped() ? type.parameters().size() : Signature.NOT_VARIADIC;
            return signature(type.result(), type.parameters(), fixedCount);
        }
        var parameters = new ArrayList<CType>();
        for (Variable parameter : definition.parameters()) parameters.add(parameter.type());
        return signature(
                function, type.result(), parameters, type.variadic() ? parameters.size() : Signature.NOT_VARIADIC);
    }

    /// The signature for calling `callee`. A nested function first takes the address of each variable that it captures.
    static Signature signature(@Nullable FunctionSymbol callee, CType result, List<CType> arguments, int fixedCount) {
        int hidden = callee == null ? 0 : callee.captures().size();
        if (hidden == 0) return signature(result, arguments, fixedCount);
        List<CType> all = new ArrayList<>(Collections.nCopies(hidden, PointerType.TO_VOID));
        all.addAll(arguments);
        return signature(result, all, fixedCount == Signature.NOT_VARIADIC ? fixedCount : hidden + fixedCount);
    }

    /// @param fixedCount how many of `arguments` come before the `...`, or [Signature#NOT_VARIADIC]
    static Signature signature(CType result, List<CType> arguments, int fixedCount) {
        var parameters = new ArrayList<Parameter>(arguments.size() + 1);
        Aggregate returned = isAggregate(result) && !isEmpty(result) ? aggregate(result) : null;
        if (returned != null) parameters.add(Parameter.of(Type.PTR));
        int fixedParameters = parameters.size();
        for (int i = 0; i < arguments.size(); i++) {
            CType type = arguments.get(i);
            if (isEmpty(type)) continue;
            parameters.add(isAggregate(type) ? Parameter.byValue(aggregate(type)) : Parameter.of(passed(type)));
            if (i < fixedCount) fixedParameters++;
        }
        List<Type> results = result.isVoid() || isAggregate(result) ? List.of() : List.of(passed(result));
        return new Signature(
                results, returned, parameters, fixedCount == Signature.NOT_VARIADIC ? fixedCount : fixedParameters);
    }

    static Aggregate aggregate(CType qualified) {
        CType type = qualified.unqualified();
        requirePassable(type, Sources.NONE);
        var fields = new ArrayList<Aggregate.Field>();
        if (type.size() <= Aggregate.DESCRIBED_SIZE) flatten(type, 0, fields);
        return new Aggregate((int) type.size(), type.alignment(), fields, formOf(type));
    }

    private static Aggregate.Form formOf(CType type) {
        if (type.isComplex()) return Aggregate.Form.COMPLEX;
        if (holdsNoValue(type)) return Aggregate.Form.PADDING;
        boolean mayBeVector = type.size() > Type.I64X2.bytes() && type.size() <= Aggregate.DESCRIBED_SIZE;
        return mayBeVector && holdsVector(type, type.size()) ? Aggregate.Form.VECTOR : Aggregate.Form.PLAIN;
    }

    private static boolean holdsNoValue(CType type) {
        return switch (type.unqualified()) {
            case StructType struct -> {
                for (Field field : struct.fields()) {
                    if (field.isBitField() ? field.name() != null : !holdsNoValue(field.type())) yield false;
                }
                yield true;
            }
            case ArrayType array -> (array.isComplete() && isEmpty(array)) || holdsNoValue(array.element());
            default -> false;
        };
    }

    private static boolean holdsVector(CType type, long size) {
        return switch (type.unqualified()) {
            case StructType struct
            when struct.size() == size -> {
                for (Field field : struct.fields()) {
                    if (holdsVector(field.type(), size)) yield true;
                }
                yield false;
            }
            case ArrayType array -> array.isComplete() && !isEmpty(array) && holdsVector(array.element(), size);
            case VectorType vector -> vector.size() == size;
            default -> false;
        };
    }

    private static void flatten(CType type, long offset, List<Aggregate.Field> fields) {
        switch (type.unqualified()) {
            case ArrayType array when isEmpty(array) -> flattenEmptyArray(array, offset, fields);
            case StructType struct when isEmpty(struct) && !Types.containsArray(struct) -> {}
            case StructType union
            when union.isUnion() && offset == 0 && union.size() == LongDoubleUnion.SIZE ->
                flattenWideUnion(union, fields);
            case StructType struct -> {
                for (Field field : struct.fields()) flattenMember(field, offset + field.offset(), fields);
            }
            case ArrayType array -> flattenElements(array.element(), type.size(), offset, fields);
            case ComplexType complex -> flattenElements(complex.part(), type.size(), offset, fields);
            case VectorType vector -> flattenVector(vector, (int) offset, fields);

            default -> fields.add(new Aggregate.Field((int) offset, of(type)));
        }
    }

    private static void flattenWideUnion(StructType union, List<Aggregate.Field> fields) {
        var members = new ArrayList<List<Aggregate.Field>>();
        boolean hasLongDouble = false;
        for (Field field : union.fields()) {
            var member = new ArrayList<Aggregate.Field>();
            flattenMember(field, field.offset(), member);
            for (Aggregate.Field scalar : member) hasLongDouble |= scalar.type() == Type.F80;
            members.add(member);
        }
        if (hasLongDouble) fields.addAll(LongDoubleUnion.describe(members));
        else members.forEach(fields::addAll);
    }

    /// gcc passes a vector of 8 or 16 bytes in an SSE register and a smaller one as an integer, but a lone floating
    /// lane, or several lanes of 16 bytes, in memory, which a misaligned field stands for.
    private static void flattenVector(VectorType vector, int offset, List<Aggregate.Field> fields) {
        int size = (int) vector.size();
        boolean inMemory =
                vector.lanes() == 1 ? vector.lane().isFloating() : vector.lane().size() > Long.BYTES;
        if (inMemory) fields.add(new Aggregate.Field(offset + 1, Type.I16));
        else if (size < Long.BYTES) fields.add(new Aggregate.Field(offset, Type.integer(size)));
        else fields.add(new Aggregate.Field(offset, size == Long.BYTES ? Type.F64 : Type.I64X2));
    }

    /// In gcc, an array of no integers still makes an integer of the eight bytes that it stands in the middle of.
    private static void flattenEmptyArray(ArrayType array, long offset, List<Aggregate.Field> fields) {
        if (!array.isComplete() || offset % Long.BYTES == 0 || array.element().size() > Aggregate.DESCRIBED_SIZE)
            return;
        var element = new ArrayList<Aggregate.Field>();
        flatten(array.element(), offset, element);
        for (Aggregate.Field field : element) {
            if (field.type().isInteger() && field.offset() / Long.BYTES == offset / Long.BYTES) {
                fields.add(new Aggregate.Field((int) offset - 1, Type.I8));
            }
        }
    }

    private static void flattenElements(CType element, long size, long offset, List<Aggregate.Field> fields) {
        for (long at = 0; at < size; at += element.size()) flatten(element, offset + at, fields);
    }

    private static void flattenMember(Field field, long offset, List<Aggregate.Field> fields) {
        if (!field.isBitField()) {
            flatten(field.type(), offset, fields);
            return;
        }
        int lastUsed = (field.bitOffset() + field.bitWidth() - 1) / Byte.SIZE;
        // The rest of the unit travels too, unless that would change the class of another eight bytes.
        int lastByte = (int) Math.min(field.unitSize() - 1, ((offset + lastUsed) | (Long.BYTES - 1)) - offset);
        for (int at = field.bitOffset() / Byte.SIZE; at <= lastByte; at++) {
            fields.add(new Aggregate.Field((int) offset + at, Type.I8));
        }
    }
}
