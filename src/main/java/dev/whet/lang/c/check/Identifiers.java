package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Typedef;
import dev.whet.source.Diagnostic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Identifiers in expressions, and what to say about those that are not declared.
public final class Identifiers {
    private final Checker checker;
    private final Set<Name> reported = new HashSet<>();

    /// The automatic variables that the current external declaration has mentioned, in order.
    private final List<Variable> uses = new ArrayList<>();

    Identifiers(Checker checker) {
        this.checker = checker;
    }

    /// The expression that a name stands for. An undeclared name that is `called` declares a function.
    public Expr use(Token name, boolean called) {
        Meaning meaning = checker.scopes.ordinary.meaning(name.name());
        int position = name.position();
        if (meaning instanceof Meaning.Entity(Symbol symbol)) {
            if (!called && symbol instanceof FunctionSymbol function) checker.functions.noteAddressUse(function);
            if (symbol instanceof Variable variable && variable.isAutomatic()) uses.add(variable);
            checker.nestedFunctions.noteUse(symbol, called, position);
            checker.usage.mention(symbol, position);
            return reference(symbol, position);
        }
        if (meaning instanceof Meaning.Enumerator(long value, CType type)) {
            return new Expr.IntegerConstant(value, type, position);
        }
        return meaning == null ? undeclared(name, called) : new Expr.Invalid(position);
    }

    int useCount() {
        return uses.size();
    }

    List<Variable> variablesUsedSince(int count) {
        return uses.subList(count, uses.size());
    }

    void forgetUses() {
        uses.clear();
    }

    static Expr.Lvalue reference(Symbol symbol, int position) {
        return symbol instanceof Variable variable
                ? new Expr.VariableRef(variable, variable.type(), position)
                : new Expr.FunctionRef((FunctionSymbol) symbol, symbol.type(), position);
    }

    private Expr undeclared(Token name, boolean called) {
        int position = name.position();
        switch (name.spelling()) {
            case "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__" -> {
                Variable text = checker.isInFunction() ? checker.body().name() : checker.strings.name("", position);
                return reference(text, position);
            }
            default -> {}
        }
        FunctionSymbol library = checker.builtins.libraryFunction(name.spelling(), position);
        if (library != null) return reference(library, position);
        if (called && name.spelling().startsWith("__builtin_")) {
            return checker.error(position, "the built-in function '%s' is not supported", name);
        }
        if (called) return reference(checker.functions.declareImplicitly(name), position);
        if (reported.add(name.name())) report(name, "'%s' is not declared", false);
        return new Expr.Invalid(position);
    }

    /// Reports a name that is used as a type but is not declared, and returns a type to carry on with.
    public CType unknownType(Token name) {
        if (reported.add(name.name())) report(name, "'%s' is not the name of a type", true);
        var invalid = new Typedef(name.spelling(), BasicType.INVALID, null, name.position());
        checker.scopes.ordinary.bind(name.name(), new Meaning.TypeName(invalid), name.position());
        return BasicType.INVALID;
    }

    private void report(Token name, String format, boolean asType) {
        Diagnostic error = checker.diagnostics.error(name.position(), format, name);
        CType tagged = asType ? checker.scopes.tags.meaning(name.name()) : null;
        String header = LibraryFunctions.headerOf(name.spelling());
        if (tagged != null) {
            error.help("write '%s'", tagged);
        } else if (header != null) {
            error.help("include <%s>", header);
        } else {
            Misspellings.offer(error, name.spelling(), visibleNames(asType));
        }
        error.report();
    }

    private List<String> visibleNames(boolean types) {
        List<String> names = new ArrayList<>();
        for (Namespace.Binding<Meaning> binding : checker.scopes.ordinary.all()) {
            if ((binding.meaning instanceof Meaning.TypeName) == types) names.add(binding.name.text());
        }
        if (types) names.addAll(List.of("char", "short", "int", "long", "float", "double", "unsigned", "void"));
        return names;
    }
}
