package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A function declarator's parameter list (C17 6.7.6.3), and the scope that it opens.
///
/// The scope closes with the list. If a body follows, it is opened again with all that was declared in it.
public final class Parameters implements Declarator.Derivation {
    /// Each `typedef` of a function can double the time that it takes to compare or print a type.
    private static final int MAX_TYPE_PARTS = 100_000;

    private final Checker checker;
    private final int outerDepth;
    private final int sizesMark;
    private final int firstUse;

    /// How many variables the enclosing function had before this list added any.
    final int firstLocal;

    private final List<Variable> variables = new ArrayList<>(4);
    /// For an old-style list, the index of each name in [#variables].
    private @Nullable Map<Name, Integer> identifiers;

    private boolean prototyped;
    private boolean variadic;
    private int starPosition = Sources.NONE;
    private List<Namespace.Binding<Meaning>> ordinaryBindings = List.of();
    private List<Namespace.Binding<CType>> tagBindings = List.of();
    private List<Expr> sizes = List.of();

    public Parameters(Checker checker) {
        this.checker = checker;
        outerDepth = checker.scopes.depth();
        sizesMark = checker.arraySizes.mark();
        firstLocal = checker.locals().size();
        firstUse = checker.identifiers.useCount();
        checker.scopes.enter();
    }

    public void add(Specifiers specifiers, Declarator declarator) {
        prototyped = true;
        variables.add(declare(specifiers, declarator));
        for (Declarator.Derivation step : declarator.derivations()) {
            if (step instanceof Declarator.Array array && array.star()) starPosition = array.position();
        }
    }

    private Variable declare(Specifiers specifiers, Declarator declarator) {
        if (!specifiers.is(TokenKind.REGISTER)) specifiers.forbidStorageClass("a parameter");
        specifiers.forbidAlignas("a parameter");
        CType type = checker.declaredTypes.ofParameter(specifiers, declarator);
        int position = declarator.position();
        Variable variable = parameter(declarator.hasName() ? declarator.name().text() : "", type, position);
        variable.setBasis(specifiers.basis());
        if (specifiers.is(TokenKind.REGISTER)) variable.set(Symbol.Flag.REGISTER);
        if (specifiers.attributesWith(declarator).has(AttributeKind.UNUSED)) variable.set(Symbol.Flag.MAYBE_UNUSED);
        if (declarator.hasName()) {
            checker.declarations.bindOnce(declarator.name(), new Meaning.Entity(variable), position);
        }
        return variable;
    }

    private static Variable parameter(String name, CType type, int position) {
        return new Variable(name, type, Symbol.Linkage.NONE, Variable.Storage.AUTOMATIC, position);
    }

    public void addEllipsis(int position) {
        if (variables.isEmpty() && !checker.names.dialect().isC23())
            checker.error(position, "'...' needs a parameter before it");
        prototyped = true;
        variadic = true;
    }

    /// Adds a name to an old-style list. It is an `int` until [#declareOldStyle] says otherwise.
    public void addIdentifier(Token name) {
        if (checker.scopes.typedef(name.name()) != null) {
            checker.error(name.position(), "'%s' is a type, but the parameters before it have none", name);
        }
        if (identifiers == null) identifiers = new LinkedHashMap<>();
        if (identifiers.putIfAbsent(name.name(), variables.size()) != null) {
            checker.error(name.position(), "there are two parameters named '%s'", name);
        }
        variables.add(parameter(name.spelling(), BasicType.INT, name.position()));
    }

    public boolean isIdentifierList() {
        return identifiers != null;
    }

    public void close() {
        // In C23, `()` means `(void)`.
        prototyped |= identifiers == null && checker.names.dialect().isC23();
        for (int i = 0; i < variables.size(); i++) {
            Variable variable = variables.get(i);
            if (!variable.type().isVoid() || !variable.name().isEmpty()) continue;
            boolean adorned = variable.type().qualifiers() != 0 || variable.has(Symbol.Flag.REGISTER);
            if (variables.size() > 1 || variadic || adorned) {
                checker.error(variable.position(), "'void' must stand alone in a parameter list");
            }
            variables.remove(i);
            break;
        }
        sizes = checker.arraySizes.takeFrom(sizesMark);
        suspendScope();
    }

    /// Closes the scope, but remembers what is in it.
    void suspendScope() {
        ordinaryBindings = checker.scopes.ordinary.currentScope();
        tagBindings = checker.scopes.tags.currentScope();
        checker.scopes.leaveTo(outerDepth);
    }

    int outerDepth() {
        return outerDepth;
    }

    /// The variables that the lengths of arrays in the list have mentioned.
    List<Variable> outerUses() {
        return checker.identifiers.variablesUsedSince(firstUse);
    }

    int sizesMark() {
        return sizesMark;
    }

    void resumeScope() {
        checker.scopes.enter();
        checker.scopes.ordinary.bindAll(ordinaryBindings);
        checker.scopes.tags.bindAll(tagBindings);
    }

    FunctionType functionType(CType result) {
        if (!prototyped) return new FunctionType(result, List.of(), false, false);
        List<CType> types = new ArrayList<>(variables.size());
        for (Variable variable : variables) {
            if (Types.spend(MAX_TYPE_PARTS, variable.type()) < 0) {
                throw new CompileException(
                        variable.position(), "written in full, this type has more than " + MAX_TYPE_PARTS + " parts");
            }
            types.add(variable.type().unqualified());
        }
        return new FunctionType(result, types, variadic, true);
    }

    /// Opens the scope again, for a function's body.
    public void reopen() {
        if (starPosition != Sources.NONE) checker.error(starPosition, "'[*]' belongs only in a prototype");
        resumeScope();
        for (Expr size : sizes) checker.arraySizes.require(size);
    }

    /// Takes one of the declarations between an old-style list and the body.
    public void declareOldStyle(Specifiers specifiers, Declarator declarator) {
        Integer index = identifiers == null ? null : identifiers.get(declarator.name());
        Variable variable = declare(specifiers, declarator);
        if (index != null) variables.set(index, variable);
        else checker.error(declarator.position(), "'%s' is not in the list of parameters", variable);
    }

    /// Declares the names in an old-style list that got no declaration.
    void declareRemainingIdentifiers() {
        if (identifiers == null) return;
        for (Map.Entry<Name, Integer> identifier : identifiers.entrySet()) {
            if (checker.scopes.ordinary.findInCurrentScope(identifier.getKey()) != null) continue;
            Variable variable = variables.get(identifier.getValue());
            checker.outdated(
                            Warning.IMPLICIT_INT,
                            variable.position(),
                            "parameter '%s' has no type, so 'int' is assumed",
                            variable)
                    .report();
            checker.scopes.ordinary.bind(identifier.getKey(), new Meaning.Entity(variable), variable.position());
        }
    }

    List<Variable> variables() {
        return variables;
    }
}
