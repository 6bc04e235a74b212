package dev.whet.target.x64.abi;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Signature;
import dev.whet.ir.Signature.Parameter;
import dev.whet.ir.Type;
import dev.whet.target.x64.abi.Classification.Piece;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A signature in which whatever goes in registers is a scalar of its own, and what became of the original's parts.
final class LoweredSignature {
    final Signature signature;
    /// The pieces of the returned aggregate, or null if there is none or it is returned in memory.
    final @Nullable List<Piece> returnedPieces;

    private final List<@Nullable List<Piece>> parameterPieces = new ArrayList<>();
    private final List<Parameter> parameters = new ArrayList<>();
    private int freeIntegers = Classification.INTEGER_ARGUMENT_REGISTERS;
    private int freeVectors = Classification.VECTOR_ARGUMENT_REGISTERS;

    /// Whether lowering could change the signature.
    static boolean isNeededFor(Signature signature) {
        for (Parameter parameter : signature.parameters()) {
            if (parameter.byValue() != null || parameter.type() == Type.I128) {
                return true;
            }
        }
        return signature.returnedAggregate() != null || signature.result() == Type.I128;
    }

    /// @param usesYmm whether a result or a named argument that is a vector of 32 bytes may have a register
    LoweredSignature(Signature original, boolean usesYmm) {
        Aggregate returned = original.returnedAggregate();
        Classification result = returned == null ? null : Classification.ofResult(returned, usesYmm);
        returnedPieces = result == null || result.inMemory() ? null : result.pieces();
        int fixedCount = original.isVariadic() ? 0 : Signature.NOT_VARIADIC;
        for (int i = 0; i < original.parameters().size(); i++) {
            parameterPieces.add(
                    i == 0 && returnedPieces != null
                            ? List.of()
                            : lower(original.parameters().get(i), usesYmm && original.isNamed(i)));
            fixedCount = i < original.fixedCount() ? parameters.size() : fixedCount;
        }
        List<Type> results = original.result() == Type.I128 ? List.of(Type.I64, Type.I64) : original.results();
        signature = returnedPieces == null
                ? new Signature(results, returned, parameters, fixedCount)
                : new Signature(typesOf(returnedPieces), null, parameters, fixedCount);
    }

    /// The pieces that an original parameter became, or null if it is still one parameter. An `i128` that is still one
    /// has become an aggregate in memory.
    @Nullable
    List<Piece> piecesOf(int parameter) {
        return parameterPieces.get(parameter);
    }

    /// An aggregate goes in registers only if there are enough for all of it. Later arguments may still take them.
    private @Nullable List<Piece> lower(Parameter parameter, boolean usesYmm) {
        Aggregate aggregate = parameter.type() == Type.I128 ? Classification.WIDE_INTEGER : parameter.byValue();
        if (aggregate == null) {
            addScalar(parameter.type());
            return null;
        }
        Classification passed = Classification.ofArgument(aggregate, usesYmm);
        if (passed.inMemory() || passed.integerCount() > freeIntegers || passed.vectorCount() > freeVectors) {
            if (Classification.isPadding(aggregate)) {
                return List.of();
            }
            parameters.add(Parameter.byValue(aggregate));
            return null;
        }
        for (Piece piece : passed.pieces()) {
            addScalar(piece.type());
        }
        return passed.pieces();
    }

    private void addScalar(Type type) {
        parameters.add(Parameter.of(type));
        if (type.isIntegerOrPointer()) {
            freeIntegers = Math.max(0, freeIntegers - 1);
        } else if (type != Type.F80) {
            freeVectors = Math.max(0, freeVectors - 1);
        }
    }

    private static List<Type> typesOf(List<Piece> pieces) {
        List<Type> types = new ArrayList<>();
        for (Piece piece : pieces) {
            types.add(piece.type());
        }
        return types;
    }
}
