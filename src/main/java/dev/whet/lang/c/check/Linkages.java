package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The functions and variables with linkage (C17 6.2.2), whose declarations, in any scope, must all agree.
final class Linkages {
    private final Checker checker;
    private final Map<Name, Symbol> byName = new HashMap<>();
    private final List<Symbol> symbols = new ArrayList<>();
    /// The functions that have only been called, never declared.
    private final Set<Symbol> implicit = new HashSet<>();

    private final Set<String> sharedSymbolNames = new HashSet<>();

    Linkages(Checker checker) {
        this.checker = checker;
    }

    List<Symbol> symbols() {
        return symbols;
    }

    @Nullable
    Symbol find(Name name) {
        return byName.get(name);
    }

    /// The linkage that `extern` gives: that of the visible declaration, if it has any (C17 6.2.2p4).
    Symbol.Linkage inheritedLinkage(Name name) {
        boolean internal = checker.scopes.ordinary.meaning(name) instanceof Meaning.Entity(Symbol visible)
                && visible.linkage() == Symbol.Linkage.INTERNAL;
        return internal ? Symbol.Linkage.INTERNAL : Symbol.Linkage.EXTERNAL;
    }

    /// Enters a declaration in the current scope. Returns `fresh` if it is the entity's first, or else the earlier
    /// symbol with the two merged; or null after an error.
    @Nullable
    Symbol declare(Name name, Symbol fresh) {
        int position = fresh.position();
        Namespace.Binding<Meaning> rival = checker.scopes.ordinary.findInCurrentScope(name);
        if (rival != null && !canBeRedeclared(rival.meaning)) {
            checker.conflict(position, rival.position, "'%s' is already declared in this scope", name);
            return null;
        }
        Symbol symbol = byName.putIfAbsent(name, fresh);
        if (symbol == null) {
            symbol = fresh;
            symbols.add(fresh);
        } else if (!merge(symbol, fresh)) {
            checker.scopes.ordinary.bind(name, new Meaning.Invalid(), position);
            return null;
        }
        checker.scopes.ordinary.bind(name, new Meaning.Entity(symbol), position);
        return symbol;
    }

    private static boolean canBeRedeclared(Meaning meaning) {
        return meaning instanceof Meaning.Invalid
                || (meaning instanceof Meaning.Entity(Symbol symbol) && symbol.linkage() != Symbol.Linkage.NONE);
    }

    private boolean merge(Symbol symbol, Symbol fresh) {
        int position = fresh.position();
        CType before = symbol.type();
        CType now = fresh.type();
        boolean guessed = implicit.remove(symbol);
        if (symbol.linkage() != fresh.linkage()) {
            String format = fresh.linkage() == Symbol.Linkage.INTERNAL
                    ? "'%s' cannot be 'static', since it was first %s without"
                    : "'%s' was %s 'static', but this declaration makes it external";
            checker.conflict(position, symbol.position(), format, symbol, guessed ? "called" : "declared");
            return false;
        }
        if (symbol.getClass() == fresh.getClass() && Types.compatible(before, now)) {
            symbol.setType(Types.composite(before, now));
            return true;
        }
        String format = "'%s' has type '%s' here, but was " + (guessed ? "taken to be '%s'" : "declared as '%s'");
        if (guessed && now instanceof FunctionType function && isForgivable(symbol, function)) {
            checker.warn(
                    LibraryFunctions.isKnown(symbol.name()) ? Warning.BUILTIN_DECLARATION_MISMATCH : Warning.UNNAMED,
                    position,
                    format,
                    symbol,
                    now,
                    before);
            symbol.setType(now);
            return true;
        }
        checker.conflict(position, symbol.position(), format, symbol, now, before);
        return false;
    }

    /// Whether a declaration may overrule the type that a call assumed: if Whet guessed it from the name, or if the
    /// function merely returns nothing.
    private static boolean isForgivable(Symbol guessed, FunctionType declared) {
        return ((FunctionType) guessed.type()).prototyped() || declared.result().isVoid();
    }

    void markImplicit(Symbol function) {
        implicit.add(function);
    }

    boolean isImplicit(Symbol symbol) {
        return implicit.contains(symbol);
    }

    /// Adds a symbol that no name in the source is bound to.
    void addHidden(Symbol symbol) {
        symbols.add(symbol);
    }

    /// Lets the next declaration of `name` start a new entity.
    void forget(Name name) {
        byName.remove(name);
    }

    /// Settles tentative definitions (C17 6.9.2) and inline functions, and returns all symbols.
    List<Symbol> finish() {
        Set<String> seen = new HashSet<>();
        for (Symbol symbol : symbols) {
            if (!seen.add(symbol.symbolName())) sharedSymbolNames.add(symbol.symbolName());
        }
        for (Symbol symbol : symbols) {
            if (!symbol.isDefined()) continue;
            if (symbol instanceof Variable variable) completeTentative(variable);
            else checker.functions.settleInlining((FunctionSymbol) symbol);
        }
        return symbols;
    }

    /// Whether a label or a built-in gives another symbol the same name. Known only during [#finish].
    boolean sharesSymbolName(Symbol symbol) {
        return sharedSymbolNames.contains(symbol.symbolName());
    }

    private void completeTentative(Variable variable) {
        CType element = variable.type().elementType();
        if (element != null && !variable.type().isComplete()) {
            checker.warn(variable.position(), "the array '%s' has no length, so 1 is assumed", variable);
            variable.setType(new ArrayType(element, 1));
        }
        checker.declarations.requireComplete(variable);
    }
}
