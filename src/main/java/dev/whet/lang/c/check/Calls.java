package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.StructType;
import dev.whet.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Function calls (C17 6.5.2.2).
public final class Calls {
    private final Checker checker;

    Calls(Checker checker) {
        this.checker = checker;
    }

    public Expr call(Expr function, List<Expr> arguments, int position) {
        Expr callee = checker.conversions.value(function);
        CType target = callee.type().pointee();
        if (target == null || !(target.unqualified() instanceof FunctionType signature)) {
            String format = "%s has type '%s', so it cannot be called";
            return checker.reject(callee, position, format, Places.describe(function), function.type());
        }
        CType result = signature.result();
        if (!hasRightCount(function, signature, arguments.size(), position)
                || (!result.isVoid() && !checker.conversions.canBeValue(result, position))) {
            return new Expr.Invalid(position);
        }
        if (isAlloca(function) && arguments.size() == 1) {
            return Conversions.convert(checker.builtins.call("__builtin_alloca", arguments, position), result);
        }
        List<CType> parameters = signature.parameters();
        List<Expr> values = new ArrayList<>(arguments.size());
        for (int i = 0; i < arguments.size(); i++) {
            values.add(i < parameters.size() ? argument(arguments.get(i), parameters.get(i)) : extra(arguments.get(i)));
        }
        Expr direct = function instanceof Expr.FunctionRef named ? complexOperator(named.function(), values) : null;
        if (direct != null) return Conversions.convert(direct, result);
        int start = function instanceof Expr.FunctionRef ? function.position() : position;
        var call = new Expr.Call(callee, signature, values, result, start);
        FunctionSymbol named = call.directCallee();
        if (named == null) return call;
        checker.formats.check(named, values);
        return checker.fortification.protect(named, call);
    }

    /// No library can provide `alloca`, since it must grow its caller's frame. ISO C leaves the name to the program.
    private boolean isAlloca(Expr function) {
        return function instanceof Expr.FunctionRef reference
                && checker.names.dialect().gnu()
                && reference.function().linkage() == Symbol.Linkage.EXTERNAL
                && reference.function().name().equals("alloca")
                && reference.function().signature().result().isPointer();
    }

    /// `creal`, `cimag` and `conj` as operators, or null for any other call. Programs use them without `-lm`.
    private @Nullable Expr complexOperator(FunctionSymbol function, List<Expr> arguments) {
        if (arguments.size() != 1 || function.linkage() != Symbol.Linkage.EXTERNAL || function.isDefined()) return null;
        Expr z = arguments.getFirst();
        if (!z.type().isComplex() || !function.signature().result().isArithmetic()) return null;
        return switch (function.name()) {
            case "creal", "crealf", "creall" -> checker.places.complexPart(z, false, z.position());
            case "cimag", "cimagf", "cimagl" -> checker.places.complexPart(z, true, z.position());
            case "conj", "conjf", "conjl" -> checker.operators.complement(z, z.position());
            default -> null;
        };
    }

    private boolean hasRightCount(Expr function, FunctionType signature, int count, int position) {
        int wanted = signature.parameters().size();
        if (count == wanted || !signature.prototyped() || (count > wanted && signature.variadic())) return true;
        String name = function instanceof Expr.Dereference ? "this function" : Places.describe(function);
        String number = (signature.variadic() ? "at least " : "") + arguments(wanted);
        Diagnostic error = checker.diagnostics.error(position, "%s takes %s, not %s", name, number, count);
        if (function instanceof Expr.FunctionRef reference) {
            error.note(reference.function().position(), "it is declared here");
        }
        error.report();
        return false;
    }

    static String arguments(int count) {
        return count == 1 ? "1 argument" : count + " arguments";
    }

    /// An argument for a parameter of known type.
    Expr argument(Expr argument, CType parameter) {
        Expr value = checker.conversions.value(argument);
        if (parameter instanceof StructType union
                && union.isTransparent()
                && value.type().isScalar()) {
            Expr member = checker.conversions.toUnion(value, union);
            if (member != null) return member;
            Expr first = argument(value, union.fields().getFirst().type());
            return Synthesis.load(checker.synthesis.objectHolding(first, union));
        }
        return checker.conversions.assignable(value, parameter, Conversions.Use.ARGUMENT);
    }

    /// An argument for which there is no parameter.
    private Expr extra(Expr argument) {
        Expr value = checker.conversions.value(argument);
        if (value.type().isVoid()) return checker.error(value.position(), "an argument cannot have type 'void'");
        return Conversions.promoteArgument(value);
    }
}
