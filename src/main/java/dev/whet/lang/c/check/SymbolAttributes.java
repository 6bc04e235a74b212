package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Gives functions and variables what their declarations say beyond the type.
final class SymbolAttributes {
    private final Checker checker;
    private final Map<Symbol, Attributes.Attribute> aliases = new LinkedHashMap<>();

    SymbolAttributes(Checker checker) {
        this.checker = checker;
    }

    void apply(Symbol symbol, Specifiers specifiers, Declarator declarator) {
        symbol.requestAlignment(specifiers.alignmentFor(declarator, symbol.type()));
        symbol.setBasis(specifiers.basis());
        String label = declarator.asmLabel();
        boolean automatic = symbol instanceof Variable variable && variable.isAutomatic();
        if (label != null && !automatic) symbol.setSymbolName(label);
        Attributes attributes = specifiers.attributesWith(declarator);
        if (attributes.isEmpty()) return;
        for (Attributes.Attribute attribute : attributes.list()) {
            if (!automatic) apply(symbol, attribute);
            else if (attribute.kind() == AttributeKind.CLEANUP) addCleanup((Variable) symbol, attribute);
        }
    }

    private void apply(Symbol symbol, Attributes.Attribute attribute) {
        int position = attribute.position();
        switch (attribute.kind()) {
            case ALIAS -> aliases.put(symbol, attribute);
            case OPTIMIZE -> applyOptions(symbol, attribute);
            case SECTION -> symbol.setSection(attribute.text());
            case VISIBILITY -> setVisibility(symbol, attribute);
            case CONSTRUCTOR, DESTRUCTOR -> {
                if (!(symbol instanceof FunctionSymbol function)) return;
                if (attribute.number() > FunctionSymbol.DEFAULT_PRIORITY) {
                    checker.error(position, "a priority must be from 0 to %s", FunctionSymbol.DEFAULT_PRIORITY);
                }
                if (attribute.number() >= 0) function.setPriority((int) attribute.number());
            }
            case WEAK -> {
                if (symbol.linkage() != Symbol.Linkage.EXTERNAL) {
                    checker.error(position, "'%s' is not visible to other files, so it cannot be weak", symbol);
                }
            }
            default -> {}
        }
        Symbol.Flag flag = attribute.kind().flag();
        if (flag != null) symbol.set(flag);
    }

    private void applyOptions(Symbol symbol, Attributes.Attribute attribute) {
        for (String option : attribute.text().split(",", -1)) {
            switch (option.startsWith("-f") ? option.substring(2) : option) {
                case "wrapv", "no-strict-overflow" -> symbol.set(Symbol.Flag.WRAPPING);
                case "no-strict-aliasing" -> symbol.set(Symbol.Flag.LOOSE_ALIASING);
                case "trapv" -> checker.error(attribute.position(), "'%s' is not supported", option);
                default -> {}
            }
        }
    }

    private void setVisibility(Symbol symbol, Attributes.Attribute attribute) {
        switch (attribute.text()) {
            case "default" -> symbol.setVisibility(Symbol.Visibility.DEFAULT);
            case "hidden" -> symbol.setVisibility(Symbol.Visibility.HIDDEN);
            case "protected" -> symbol.setVisibility(Symbol.Visibility.PROTECTED);
            case "internal" -> symbol.setVisibility(Symbol.Visibility.INTERNAL);
            default -> checker.error(attribute.position(), "visibility must be default, hidden, protected or internal");
        }
    }

    private void addCleanup(Variable variable, Attributes.Attribute attribute) {
        int position = attribute.position();
        Meaning meaning = checker.scopes.ordinary.meaning(checker.names.intern(attribute.text()));
        if (!(meaning instanceof Meaning.Entity(FunctionSymbol function))) {
            checker.error(position, "'cleanup' needs a function, which '%s' is not", attribute.text());
            return;
        }
        Expr address = checker.places.addressOf(Identifiers.reference(variable, position), position);
        if (checker.names.dialect().has(Dialect.Variant.EXCEPTIONS)) {
            checker.error(position, "'cleanup' is not supported with -fexceptions: it would not run on an exception");
        }
        variable.setCleanup(checker.calls.call(Identifiers.reference(function, position), List.of(address), position));
    }

    /// Finds the targets of aliases, which may be defined after them.
    void resolveAliases() {
        if (aliases.isEmpty()) return;
        Map<String, Symbol> targets = new HashMap<>();
        for (Symbol symbol : checker.linkages.symbols()) {
            if (symbol.isDefined() || aliases.containsKey(symbol)) targets.put(symbol.symbolName(), symbol);
        }
        for (Map.Entry<Symbol, Attributes.Attribute> alias : aliases.entrySet()) {
            resolve(alias.getKey(), alias.getValue(), targets);
        }
    }

    private void resolve(Symbol alias, Attributes.Attribute attribute, Map<String, Symbol> targets) {
        Symbol target = alias;
        for (int steps = 0; steps < aliases.size() && target != null && aliases.containsKey(target); steps++) {
            target = targets.get(requireNonNull(aliases.get(target)).text());
        }
        int position = attribute.position();
        if (alias.isDefined()) {
            checker.error(position, "'%s' cannot be both an alias and a definition", alias);
        } else if (target == null || !target.isDefined()) {
            checker.error(position, "the alias's target '%s' is not defined in this file", attribute.text());
        } else if (target.getClass() != alias.getClass()) {
            checker.error(position, "a function and a variable cannot be aliases of each other");
        } else {
            alias.setAliasTarget(target);
        }
    }
}
