package dev.whet.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How a function is called. A call carries its own signature, which lists every argument that it passes.
///
/// @param results none or one; a target's lowering may make it two, of which [Op#EXTRA_RESULT] reads the second
/// @param returnedAggregate if present there are no results, and the first parameter is a plain `ptr` to the memory
///     that the callee fills. Nothing else that the callee can reach overlaps that memory.
/// @param fixedCount how many parameters come before the `...`, or [#NOT_VARIADIC]
public record Signature(
        List<Type> results, @Nullable Aggregate returnedAggregate, List<Parameter> parameters, int fixedCount)
        implements Detail {
    public static final int NOT_VARIADIC = -1;

    /// One parameter. With `byValue`, the type is `ptr`: the caller passes the address of an aggregate, and the callee
    /// receives the address of a private copy.
    public record Parameter(Type type, @Nullable Aggregate byValue) {
        public static Parameter of(Type type) {
            return new Parameter(type, null);
        }

        public static Parameter byValue(Aggregate aggregate) {
            return new Parameter(Type.PTR, aggregate);
        }
    }

    /// A signature of scalars alone; `result` may be `void`.
    public static Signature of(Type result, Type... parameterTypes) {
        List<Parameter> parameters = new ArrayList<>(parameterTypes.length);
        for (Type type : parameterTypes) {
            parameters.add(Parameter.of(type));
        }
        return new Signature(result == Type.VOID ? List.of() : List.of(result), null, parameters, NOT_VARIADIC);
    }

    /// The type of the first result, or `void`.
    public Type result() {
        return results.isEmpty() ? Type.VOID : results.getFirst();
    }

    /// Whether a call with this signature passes and expects just what a function with the other one does.
    public boolean matches(Signature other) {
        if (!results.equals(other.results)
                || parameters.size() != other.parameters.size()
                || sizeOf(returnedAggregate) != sizeOf(other.returnedAggregate)) {
            return false;
        }
        for (int i = 0; i < parameters.size(); i++) {
            Parameter own = parameters.get(i);
            Parameter theirs = other.parameters.get(i);
            if (own.type != theirs.type || sizeOf(own.byValue) != sizeOf(theirs.byValue)) {
                return false;
            }
        }
        return true;
    }

    private static int sizeOf(@Nullable Aggregate aggregate) {
        return aggregate == null ? -1 : aggregate.size();
    }

    /// Whether any argument or the result is an aggregate.
    public boolean passesAggregates() {
        for (Parameter parameter : parameters) {
            if (parameter.byValue != null) {
                return true;
            }
        }
        return returnedAggregate != null;
    }

    /// Whether any argument or result has the type of a wide vector.
    public boolean passesWideVectors() {
        for (Parameter parameter : parameters) {
            if (parameter.type.isWide()) {
                return true;
            }
        }
        return result().isWide() || (results.size() > 1 && results.getLast().isWide());
    }

    /// Whether the parameter at `index` comes before any `...`.
    public boolean isNamed(int index) {
        return !isVariadic() || index < fixedCount;
    }

    public boolean isVariadic() {
        return fixedCount != NOT_VARIADIC;
    }
}
