package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Signature;
import dev.whet.ir.Signature.Parameter;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Float128;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.PointerType;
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
        return new AggregateDescriber().describe(type);
    }
}
