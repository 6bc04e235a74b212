package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Sources;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// GNU C's nested functions, by lambda lifting (Johnsson, 1985): each becomes a static function that is handed the
/// addresses of the outer variables that it needs.
///
/// A pointer to such a function could carry those only in code on an executable stack, so it is refused.
public final class NestedFunctions {
    /// What is known of one nested function.
    private static final class Closure {
        final Set<Variable> captures = new LinkedHashSet<>();
        final Set<FunctionSymbol> callees = new LinkedHashSet<>();
        int addressUse = Sources.NONE;
    }

    private final Checker checker;

    /// Those in the current external declaration.
    private final Map<FunctionSymbol, Closure> closures = new LinkedHashMap<>();

    NestedFunctions(Checker checker) {
        this.checker = checker;
    }

    /// Declares a nested function: with `auto`, or by defining it.
    FunctionSymbol declare(Specifiers specifiers, Declarator declarator, FunctionType type, boolean defines) {
        Name name = declarator.name();
        int position = declarator.position();
        if (specifiers.isStaticOrExtern()) checker.error(position, "a nested function cannot be 'static' or 'extern'");
        Namespace.Binding<Meaning> earlier = checker.scopes.ordinary.findInCurrentScope(name);
        if (earlier != null
                && earlier.meaning instanceof Meaning.Entity(FunctionSymbol function)
                && closures.containsKey(function)
                && !(defines && function.isDefined())
                && Types.compatible(function.type(), type)) {
            function.setType(Types.composite(function.type(), type));
            return function;
        }
        var function = new FunctionSymbol(name.text(), type, Symbol.Linkage.NONE, position);
        function.setSymbolName(checker.uniqueSymbolName(name.text()));
        checker.symbolAttributes.apply(function, specifiers, declarator);
        checker.declarations.bindOnce(name, new Meaning.Entity(function), position);
        closures.put(function, new Closure());
        return function;
    }

    /// Notes that the current function mentions `symbol`.
    void noteUse(Symbol symbol, boolean called, int position) {
        if (closures.isEmpty() || !checker.isInFunction()) return;
        Closure user = closures.get(checker.body().function());
        if (symbol instanceof Variable variable) {
            if (user != null && variable.isAutomatic() && checker.body().isInOuterFunction(variable))
                capture(user, variable);
        } else if (symbol instanceof FunctionSymbol function && closures.containsKey(function)) {
            if (user != null) user.callees.add(function);
            if (!called) closures.get(function).addressUse = position;
        }
    }

    private static void capture(Closure closure, Variable variable) {
        variable.markAddressTaken();
        closure.captures.add(variable);
    }

    /// Works out the captures, at the end of the outermost function.
    void finish() {
        boolean changed = !closures.isEmpty();
        while (changed) {
            changed = false;
            for (Map.Entry<FunctionSymbol, Closure> entry : closures.entrySet())
                changed |= inherit(entry.getKey(), entry.getValue());
        }
        closures.forEach(this::settle);
        closures.clear();
    }

    /// Gives a function what its callees need from further out. Returns whether that was anything new.
    private boolean inherit(FunctionSymbol function, Closure closure) {
        FunctionSymbol.Definition definition = function.definition();
        if (definition == null) return false;
        Set<Variable> needed = new LinkedHashSet<>();
        for (FunctionSymbol callee : closure.callees) needed.addAll(requireNonNull(closures.get(callee)).captures);
        definition.locals().forEach(needed::remove);
        return closure.captures.addAll(needed);
    }

    private void settle(FunctionSymbol function, Closure closure) {
        function.setCaptures(List.copyOf(closure.captures));
        if (!function.isDefined()) {
            checker.error(function.position(), "the nested function '%s' is never defined", function);
        } else if (closure.addressUse != Sources.NONE && !closure.captures.isEmpty()) {
            String format = "a pointer to the nested function '%s' is not supported, since it uses '%s' from outside";
            checker.error(
                    closure.addressUse, format, function, function.captures().getFirst());
        }
    }
}
