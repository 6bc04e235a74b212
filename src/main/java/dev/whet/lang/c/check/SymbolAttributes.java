package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.SymbolPragma;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gives functions and variables what their declarations say beyond the type.
final class SymbolAttributes {
    private final Checker checker;
    private final Map<Symbol, Attributes.Attribute> aliases = new LinkedHashMap<>();
    private final Map<Symbol, Attributes.Attribute> weakReferences = new LinkedHashMap<>();

    SymbolAttributes(Checker checker) {
        this.checker = checker;
    }

    void apply(Symbol symbol, Specifiers specifiers, Declarator declarator) {
        symbol.requestAlignment(specifiers.alignmentFor(declarator, symbol.type()));
        symbol.setBasis(specifiers.basis());
        String label = declarator.asmLabel();
        boolean automatic = symbol instanceof Variable variable && variable.isAutomatic();
        if (label != null && !automatic) symbol.setSymbolName(label);
        String visibility = declarator.visibility();
        if (visibility != null && symbol.visibility() == null && symbol.linkage() == Symbol.Linkage.EXTERNAL) {
            setVisibility(symbol, visibility, declarator.position());
        }
        if (label != null && automatic) nameRegister((Variable) symbol, label);
        Attributes attributes = specifiers.attributesWith(declarator);
        if (attributes.isEmpty()) return;
        for (Attributes.Attribute attribute : attributes.list()) {
            if (!automatic || attribute.kind() == AttributeKind.UNUSED) apply(symbol, attribute);
            else if (attribute.kind() == AttributeKind.CLEANUP) addCleanup((Variable) symbol, attribute);
        }
    }

    private void apply(Symbol symbol, Attributes.Attribute attribute) {
        int position = attribute.position();
        switch (attribute.kind()) {
            case ALIAS -> aliases.put(symbol, attribute);
            case FORMAT, FORMAT_ARGUMENT -> checker.formats.declare(symbol, attribute);
            case OPTIMIZE -> applyOptions(symbol, attribute);
            case RETAIN -> symbol.set(Symbol.Flag.USED);
            case SECTION -> symbol.setSection(attribute.text());
            case TLS_MODEL -> {
                if ("initial-exec".equals(attribute.text()) || "local-exec".equals(attribute.text())) {
                    symbol.set(Symbol.Flag.INITIAL_EXEC);
                }
            }
            case VISIBILITY -> setVisibility(symbol, attribute.text(), position);
            case WEAK_REFERENCE -> weakReferences.put(symbol, attribute);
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

    void apply(SymbolPragma pragma) {
        Symbol symbol = checker.linkages.find(pragma.name());
        Name other = pragma.other();
        if (pragma.kind() == SymbolPragma.Kind.RENAME) {
            if (symbol != null && symbol.linkage() == Symbol.Linkage.EXTERNAL)
                symbol.setSymbolName(requireNonNull(other).text());
            return;
        }
        if (symbol == null && other != null) symbol = declareLike(checker.linkages.find(other), pragma);
        if (symbol == null) return;
        apply(symbol, new Attributes.Attribute(AttributeKind.WEAK, 0, "", pragma.position()));
        if (other != null)
            apply(symbol, new Attributes.Attribute(AttributeKind.ALIAS, 0, other.text(), pragma.position()));
    }

    /// Declares the alias that only a pragma names.
    private Symbol declareLike(@Nullable Symbol target, SymbolPragma pragma) {
        String name = pragma.name().text();
        CType type = target == null ? BasicType.INT : target.type();
        Symbol alias = type instanceof FunctionType signature
                ? new FunctionSymbol(name, signature, Symbol.Linkage.EXTERNAL, pragma.position())
                : new Variable(name, type, Symbol.Linkage.EXTERNAL, Variable.Storage.STATIC, pragma.position());
        checker.linkages.addHidden(alias);
        return alias;
    }

    /// Makes `symbol` another name for a target that need not exist.
    private void resolveWeakReference(Symbol symbol, Attributes.Attribute attribute) {
        Attributes.Attribute alias = aliases.remove(symbol);
        String target = alias != null ? alias.text() : attribute.text();
        if (target.isEmpty() || symbol.isDefined() || symbol.linkage() != Symbol.Linkage.INTERNAL) {
            checker.error(attribute.position(), "'weakref' needs a 'static' declaration, and the name of a target");
            return;
        }
        symbol.setSymbolName(target);
        symbol.setLinkage(Symbol.Linkage.EXTERNAL);
        symbol.set(Symbol.Flag.WEAK);
    }

    private void nameRegister(Variable variable, String name) {
        if (name.matches("%?[re]?sp"))
            checker.error(variable.position(), "a variable in the stack pointer is not supported");
        else if (variable.has(Symbol.Flag.REGISTER)) variable.setRegisterName(name);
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

    private void setVisibility(Symbol symbol, String visibility, int position) {
        switch (visibility) {
            case "default" -> symbol.setVisibility(Symbol.Visibility.DEFAULT);
            case "hidden" -> symbol.setVisibility(Symbol.Visibility.HIDDEN);
            case "protected" -> symbol.setVisibility(Symbol.Visibility.PROTECTED);
            case "internal" -> symbol.setVisibility(Symbol.Visibility.INTERNAL);
            default -> checker.error(position, "visibility must be default, hidden, protected or internal");
        }
    }

    private void addCleanup(Variable variable, Attributes.Attribute attribute) {
        int position = attribute.position();
        Meaning meaning = checker.scopes.ordinary.meaning(checker.names.intern(attribute.text()));
        if (!(meaning instanceof Meaning.Entity(FunctionSymbol function))) {
            checker.error(position, "'cleanup' needs a function, which '%s' is not", attribute.text());
            return;
        }
        function.mention();
        checker.nestedFunctions.noteUse(function, true, position);
        Expr address = checker.places.addressOf(Identifiers.reference(variable, position), position);
        if (checker.names.dialect().has(Dialect.Variant.EXCEPTIONS)) {
            checker.error(position, "'cleanup' is not supported with -fexceptions: it would not run on an exception");
        }
        variable.setCleanup(checker.calls.call(Identifiers.reference(function, position), List.of(address), position));
    }

    /// Finds the targets of aliases, which may be defined after them.
    void resolveAliases() {
        weakReferences.forEach(this::resolveWeakReference);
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
            target.mention();
        }
    }
}
