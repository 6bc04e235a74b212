package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Carries out `_FORTIFY_SOURCE`.
///
/// glibc wraps a function like `strcpy` in an inline one, which hands the size of the destination to `__strcpy_chk`.
/// The size is known only to the wrapper's caller, so each call of the wrapper becomes the call of the checking
/// function that the wrapper holds, with the arguments put in for the parameters:
///
///     strcpy(d, s)   =>   size(d) == -1 ? strcpy(d, s) : __strcpy_chk(d, s, size(d))
///
/// The wrappers are then dropped, and their names stand for the library's functions.
final class Fortification {
    /// @param values what the wrapper's own variables are initialized with
    private record Wrapper(List<Variable> parameters, Expr.Call check, Map<Variable, Expr> values) {}

    private final Checker checker;
    private final Map<FunctionSymbol, Wrapper> wrappers = new HashMap<>();
    private Expr.@Nullable Call latestCheck;

    Fortification(Checker checker) {
        this.checker = checker;
    }

    boolean isWrapper(FunctionSymbol function) {
        return wrappers.containsKey(function);
    }

    /// Takes a function that has just been defined.
    void finishFunction(FunctionSymbol function, FunctionSymbol.Definition definition) {
        Expr.Call check = latestCheck;
        latestCheck = null;
        if (!wrappers.isEmpty()) wrappers.remove(function);
        if (check == null
                || !function.has(Symbol.Flag.ALWAYS_INLINE)
                || !function.has(Symbol.Flag.GNU_INLINE)
                || !checker.diagnostics.sources().isSystem(definition.end())) {
            return;
        }
        Map<Variable, Expr> values = new HashMap<>();
        for (Variable local : definition.locals()) {
            if (local.soleValue() != null) values.put(local, local.soleValue());
        }
        wrappers.put(function, new Wrapper(definition.parameters(), check, values));
    }

    /// What a direct call of `callee` becomes.
    Expr protect(FunctionSymbol callee, Expr.Call call) {
        if (callee.symbolName().endsWith("_chk")) latestCheck = call;
        Wrapper wrapper = wrappers.isEmpty() ? null : wrappers.get(callee);
        if (wrapper == null || !checker.isInFunction() || call.arguments().size() != wrapper.parameters.size())
            return call;
        return new Expansion(wrapper, call).of(callee);
    }

    private final class Expansion {
        private final Wrapper wrapper;
        private final Expr.Call call;
        private final int position;
        private final List<Expr> steps = new ArrayList<>();
        private final List<Expr> saved = new ArrayList<>();
        private @Nullable Expr size;

        Expansion(Wrapper wrapper, Expr.Call call) {
            this.wrapper = wrapper;
            this.call = call;
            this.position = call.position();
        }

        Expr of(FunctionSymbol callee) {
            for (Expr argument : call.arguments()) {
                if (argument.type().isInvalid()) return call;
                saved.add(checker.synthesis.save(argument, steps));
            }
            List<Expr> arguments = new ArrayList<>();
            for (Expr argument : wrapper.check.arguments()) {
                arguments.add(substitute(argument));
            }
            Expr.Call model = wrapper.check;
            Expr checked = Conversions.convert(
                    new Expr.Call(model.callee(), model.signature(), arguments, model.type(), position), call.type());
            // A function with a format also checks for %n, which needs no size.
            if (size == null || checker.formats.takesFormat(callee)) return Synthesis.sequence(steps, checked);
            Expr plain = new Expr.Call(call.callee(), call.signature(), saved, call.type(), position);
            return Synthesis.sequence(steps, Synthesis.choose(isSafe(callee, size), plain, checked));
        }

        /// Where the length is an argument, a copy that fits stays one that the optimizer knows.
        private Expr isSafe(FunctionSymbol callee, Expr room) {
            return switch (callee.name()) {
                case "memcpy", "memmove", "memset" -> Synthesis.compare(Relation.LESS_OR_EQUAL, saved.getLast(), room);
                default -> Synthesis.compare(Relation.EQUAL, room, ObjectSizes.UNKNOWN);
            };
        }

        private Expr substitute(Expr model) {
            if (model instanceof Expr.Load load && load.source() instanceof Expr.VariableRef name) {
                int index = wrapper.parameters.indexOf(name.variable());
                if (index >= 0) return saved.get(index);
                Expr value = wrapper.values.get(name.variable());
                return value != null ? substitute(value) : model;
            }
            if (model instanceof Expr.BuiltinCall question && question.builtin() == Builtin.OBJECT_SIZE) {
                size = new Expr.BuiltinCall(
                        Builtin.OBJECT_SIZE,
                        List.of(
                                substitute(question.arguments().getFirst()),
                                question.arguments().getLast()),
                        model.type(),
                        position);
                return size;
            }
            if (model instanceof Expr.Convert cast) return Conversions.convert(substitute(cast.operand()), cast.type());
            return model instanceof Expr.Binary binary
                    ? Synthesis.binary(binary.operator(), substitute(binary.left()), substitute(binary.right()))
                    : model;
        }
    }
}
