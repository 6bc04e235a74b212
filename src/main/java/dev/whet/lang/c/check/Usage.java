package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.source.Sources;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Warns of names that are declared and never used, of results that are dropped, and of uses that are deprecated.
public final class Usage {
    private final Checker checker;

    /// The variables that the functions being read have declared in their bodies.
    private final List<Variable> locals = new ArrayList<>();

    /// How many of each variable's mentions only store into it.
    private final Map<Variable, Integer> stores = new HashMap<>();

    Usage(Checker checker) {
        this.checker = checker;
    }

    void mention(Symbol symbol, int position) {
        symbol.mention();
        if (symbol.has(Symbol.Flag.UNAVAILABLE)) checker.error(position, "'%s' is marked unavailable", symbol);
        if (symbol.has(Symbol.Flag.DEPRECATED)) {
            checker.diagnostics
                    .warning(Warning.DEPRECATED_DECLARATIONS, position, "'%s' is deprecated", symbol)
                    .note(symbol.position(), "it is declared here")
                    .report();
        }
    }

    void declareLocal(Variable variable) {
        locals.add(variable);
    }

    int localCount() {
        return locals.size();
    }

    /// Takes the value of an expression statement, which nothing uses.
    public void discard(Expr value) {
        if (value instanceof Expr.Assign assign) {
            boolean wanted = checker.mayWarn(Warning.UNUSED_BUT_SET_VARIABLE)
                    || checker.mayWarn(Warning.UNUSED_BUT_SET_PARAMETER);
            Variable target = wanted ? variableHolding(assign.target()) : null;
            if (target != null) stores.merge(target, 1, Integer::sum);
        } else if (value instanceof Expr.Call call) {
            FunctionSymbol callee = call.directCallee();
            if (callee != null
                    && callee.has(Symbol.Flag.RESULT_MATTERS)
                    && !call.type().isVoid()) {
                checker.warn(Warning.UNUSED_RESULT, call.position(), "the result of '%s' should be used", callee);
            }
        }
    }

    private static @Nullable Variable variableHolding(Expr.Lvalue place) {
        if (place instanceof Expr.VariableRef reference) return reference.variable();
        if (place instanceof Expr.Member member) return variableHolding(member.base());
        // A subscript makes both nodes at one position. gcc counts `*(array + i)` as a read.
        return place instanceof Expr.Dereference element
                        && element.pointer() instanceof Expr.PointerAdd sum
                        && sum.pointer() instanceof Expr.AddressOf start
                        && start.operand().type().isArray()
                        && sum.position() == element.position()
                ? variableHolding(start.operand())
                : null;
    }

    /// Ends a function, whose locals are those from number `firstLocal` on.
    void finishFunction(List<Variable> parameters, int firstLocal) {
        for (Variable parameter : parameters) {
            if (parameter.name().isEmpty()) continue;
            check(parameter, "parameter", Warning.UNUSED_PARAMETER, Warning.UNUSED_BUT_SET_PARAMETER);
        }
        List<Variable> own = locals.subList(firstLocal, locals.size());
        for (Variable variable : own) {
            check(variable, "variable", Warning.UNUSED_VARIABLE, Warning.UNUSED_BUT_SET_VARIABLE);
        }
        own.clear();
    }

    private void check(Variable variable, String noun, Warning unused, Warning onlySet) {
        if (isExcused(variable) || variable.cleanup() != null || checker.diagnostics.hasTrueErrors()) return;
        if (variable.mentions() == 0) {
            checker.warn(unused, variable.position(), "unused %s '%s'", noun, variable);
        } else if (!stores.isEmpty() && stores.getOrDefault(variable, 0) == variable.mentions()) {
            checker.warn(onlySet, variable.position(), "%s '%s' is set but never read", noun, variable);
        }
    }

    private static boolean isExcused(Symbol symbol) {
        return symbol.has(Symbol.Flag.MAYBE_UNUSED) || symbol.has(Symbol.Flag.USED);
    }

    /// Ends the unit, whose symbols with linkage are `symbols`.
    void finishUnit(List<Symbol> symbols) {
        for (Symbol symbol : symbols) {
            boolean idle = symbol.linkage() == Symbol.Linkage.INTERNAL && symbol.mentions() == 0 && !symbol.isRoot();
            if (idle && !isExcused(symbol) && symbol.aliasTarget() == null) warnOfIdle(symbol);
        }
    }

    private void warnOfIdle(Symbol symbol) {
        int position = symbol.position();
        if (symbol instanceof FunctionSymbol) {
            if (symbol.has(Symbol.Flag.INLINE)) return;
            String format = symbol.isDefined() ? "unused function '%s'" : "'%s' is declared 'static' but never defined";
            checker.warn(Warning.UNUSED_FUNCTION, position, format, symbol);
        } else if (symbol.type().has(CType.VOLATILE)) {
            return; // Something outside the program may look for it.
        } else if (!symbol.type().has(CType.CONST)) {
            checker.warn(Warning.UNUSED_VARIABLE, position, "unused variable '%s'", symbol);
        } else if (checker.diagnostics.sources().includedAt(position) == Sources.NONE) {
            // A header's constants are there for whichever file wants them.
            checker.warn(Warning.UNUSED_CONST_VARIABLE, position, "unused constant '%s'", symbol);
        }
    }
}
