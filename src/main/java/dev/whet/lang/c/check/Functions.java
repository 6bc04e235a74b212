package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Diagnostic;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Declarations and definitions of functions (C17 6.7.4 and 6.9.1).
public final class Functions {
    /// What a function's declarations have said that the symbol does not keep.
    private static final class History {
        /// Some file-scope declaration lacks `inline` or has `extern`, which in C99 asks for an external definition.
        boolean plainOrExtern;
        /// Some declaration is `inline` without `extern`, or the definition is not `inline`: the same, in GNU C 89.
        boolean gnuExternal;
        /// The function is mentioned other than to be called.
        boolean addressUsed;
        /// The types that an old-style definition's parameters arrive in.
        @Nullable
        List<CType> oldStyleParameters;
    }

    private final Checker checker;
    private final Map<FunctionSymbol, History> histories = new HashMap<>();

    Functions(Checker checker) {
        this.checker = checker;
    }

    private History history(FunctionSymbol function) {
        return histories.computeIfAbsent(function, _ -> new History());
    }

    /// Declares the function that a call names without any declaration in scope, as C89 does.
    Symbol declareImplicitly(Token name) {
        Symbol symbol = checker.linkages.find(name.name());
        if (symbol == null || !checker.linkages.isImplicit(symbol)) warnOfImplicitDeclaration(name);
        if (symbol != null) return symbol;
        FunctionType known = libraryType(name.spelling());
        FunctionType type = known != null ? known : new FunctionType(BasicType.INT, List.of(), false, false);
        return assume(name.name(), type, name.position());
    }

    /// Declares a function with a type that the source does not give, and that a later declaration may overrule.
    private FunctionSymbol assume(Name name, FunctionType type, int position) {
        var function = new FunctionSymbol(name.text(), type, Symbol.Linkage.EXTERNAL, position);
        addLibraryFlags(function);
        checker.linkages.declare(name, function);
        checker.linkages.markImplicit(function);
        return function;
    }

    private @Nullable FunctionType libraryType(String name) {
        boolean own = LibraryFunctions.isLeftToProgram(name, checker.names.dialect());
        return own ? null : LibraryFunctions.typeOf(name, checker);
    }

    private void addLibraryFlags(FunctionSymbol function) {
        boolean builtIn = !checker.names.dialect().has(Dialect.Variant.NO_BUILTINS);
        LibraryFunctions.addKnownFlags(function, builtIn);
        if (builtIn ? isLeftToProgram(function) : LibraryFunctions.isKnown(function.name())) {
            function.set(Symbol.Flag.NOT_LIBRARY);
        }
    }

    /// A system header that declares a name of a later standard means the library's function.
    private boolean isLeftToProgram(FunctionSymbol function) {
        return LibraryFunctions.isLeftToProgram(function.name(), checker.names.dialect())
                && !checker.diagnostics.sources().isSystem(function.position());
    }

    private void warnOfImplicitDeclaration(Token name) {
        Diagnostic warning = checker.outdated(
                Warning.IMPLICIT_FUNCTION_DECLARATION, name.position(), "'%s' is called before it is declared", name);
        String header = LibraryFunctions.headerOf(name.spelling());
        if (header != null) warning.help("include <%s>", header);
        if (name.spelling().equals("read") || name.spelling().equals("print")) {
            warning.note(
                    name.position(), "if this is Mini C, where 'read' and 'print' are built in, pass --lang=minic");
        }
        warning.report();
    }

    void declare(Specifiers specifiers, Declarator declarator, FunctionType type) {
        if (specifiers.is(TokenKind.AUTO) && checker.isInFunction()) {
            checker.nestedFunctions.declare(specifiers, declarator, type, false);
            return;
        }
        Parameters parameters = declarator.parameters();
        if (parameters != null && parameters.isIdentifierList()) {
            checker.warn(declarator.position(), "the parameters of '%s' have names but no types", declarator.name());
        }
        if (!type.prototyped() && !specifiers.is(TokenKind.STATIC)) borrowLibraryPrototype(declarator, type);
        FunctionSymbol function = enter(specifiers, declarator, type);
        if (function != null) requirePrototype(function, declarator.position());
        List<CType> defined = function == null ? null : history(function).oldStyleParameters;
        if (function != null && defined != null && type.prototyped()) {
            var definedType = new FunctionType(type.result(), defined, type.variadic(), true);
            if (!Types.compatible(definedType, type)) reportMismatch(function, declarator.position());
        }
    }

    /// Lends `void *malloc();` the library's prototype, so that arguments are converted as gcc converts them.
    private void borrowLibraryPrototype(Declarator declarator, FunctionType type) {
        Name name = declarator.name();
        FunctionType known = libraryType(name.text());
        if (known != null && checker.linkages.find(name) == null && Types.compatible(known, type)) {
            assume(name, known, declarator.position());
        }
    }

    private @Nullable FunctionSymbol enter(Specifiers specifiers, Declarator declarator, FunctionType type) {
        Name name = declarator.name();
        checkSpecifiers(specifiers, declarator.position());
        if (checker.isInFunction() && Types.isVariablyModified(type)) {
            checker.error(declarator.position(), "a function's result cannot involve a variable-length array");
        }
        Symbol earlier = checker.linkages.find(name);
        Symbol.Linkage linkage = earlier instanceof FunctionSymbol ? earlier.linkage() : Symbol.Linkage.EXTERNAL;
        if (specifiers.is(TokenKind.STATIC)) {
            linkage = Symbol.Linkage.INTERNAL;
            if (earlier instanceof FunctionSymbol other && isReplaceable(other)) checker.linkages.forget(name);
        }
        var fresh = new FunctionSymbol(name.text(), type, linkage, declarator.position());
        if (!(checker.linkages.declare(name, fresh) instanceof FunctionSymbol function)) return null;
        if (specifiers.isInline()) function.set(Symbol.Flag.INLINE);
        if (specifiers.isNoReturn()) function.set(Symbol.Flag.NO_RETURN);
        addLibraryFlags(function);
        checker.symbolAttributes.apply(function, specifiers, declarator);
        if (checker.scopes.isFileScope()) {
            History history = history(function);
            history.plainOrExtern |= !specifiers.isInline() || specifiers.is(TokenKind.EXTERN);
            history.gnuExternal |= specifiers.isInline() && !specifiers.is(TokenKind.EXTERN);
        }
        return function;
    }

    private void checkSpecifiers(Specifiers specifiers, int position) {
        specifiers.forbidAlignas("a function");
        if (specifiers.is(TokenKind.STATIC) && !checker.scopes.isFileScope()) {
            checker.error(position, "a function declared inside a block cannot be 'static'");
        } else if (specifiers.isThreadLocal()) {
            checker.error(position, "a function cannot be '_Thread_local'");
        } else if (specifiers.hasStorageClass() && !specifiers.isStaticOrExtern()) {
            specifiers.forbidStorageClass("a function");
        }
    }

    /// Declares a function whose body comes next. The scope of its parameters is open.
    public FunctionBody beginDefinition(Specifiers specifiers, Declarator declarator, CType declared) {
        var type = (FunctionType) declared;
        Parameters parameters = requireNonNull(declarator.parameters());
        int position = declarator.position();
        parameters.declareRemainingIdentifiers();
        parameters.suspendScope();
        FunctionSymbol function = checker.isInFunction()
                ? checker.nestedFunctions.declare(specifiers, declarator, type, true)
                : symbolToDefine(specifiers, declarator, type);
        parameters.resumeScope();
        history(function).gnuExternal |= !specifiers.isInline();
        checkComplete(type, parameters, position);
        List<CType> arriving = type.prototyped() ? type.parameters() : oldStyleTypes(function, parameters, position);
        function.setPosition(position);
        return new FunctionBody(checker, function, parameters, arriving);
    }

    /// After an error this is a symbol of its own, so that the body can still be checked.
    private FunctionSymbol symbolToDefine(Specifiers specifiers, Declarator declarator, FunctionType type) {
        FunctionType merged = type;
        // GNU C lets a prototype overrule an old-style definition's promotions; oldStyleTypes compares the two.
        if (!type.prototyped() && checker.linkages.find(declarator.name()) instanceof FunctionSymbol earlier) {
            FunctionType prototype = earlier.signature();
            if (!checker.linkages.isImplicit(earlier) && Types.compatible(prototype.result(), type.result())) {
                merged = prototype;
            }
        }
        boolean announced = checker.linkages.find(declarator.name()) != null;
        FunctionSymbol function = enter(specifiers, declarator, merged);
        if (function != null) {
            requirePrototype(function, declarator.position());
            if (!announced
                    && function.linkage() == Symbol.Linkage.EXTERNAL
                    && !specifiers.isInline()
                    && !function.name().equals("main")) {
                checker.warn(
                        Warning.MISSING_PROTOTYPES, declarator.position(), "no prototype comes before '%s'", function);
            }
            if (!function.isDefined() || isReplaceable(function)) return function;
            checker.conflict(declarator.position(), function.position(), "'%s' is defined twice", function);
        }
        return new FunctionSymbol(declarator.name().text(), type, Symbol.Linkage.NONE, declarator.position());
    }

    private void requirePrototype(FunctionSymbol function, int position) {
        if (!function.signature().prototyped())
            checker.warn(Warning.STRICT_PROTOTYPES, position, "the declaration of '%s' is not a prototype", function);
    }

    private void checkComplete(FunctionType type, Parameters parameters, int position) {
        if (!type.result().isVoid()) checker.conversions.canBeValue(type.result(), position);
        for (Variable parameter : parameters.variables()) {
            if (!checker.conversions.canBeValue(parameter.type(), parameter.position())) {
                parameter.setType(BasicType.INVALID);
            }
        }
    }

    /// The types that an old-style definition's parameters arrive in: a prototype's, or else promoted ones.
    private List<CType> oldStyleTypes(FunctionSymbol function, Parameters parameters, int position) {
        List<CType> prototype = function.signature().parameters();
        boolean agrees = prototype.size() == parameters.variables().size();
        List<CType> promoted = new ArrayList<>();
        for (Variable variable : parameters.variables()) {
            CType declared = variable.type();
            CType type = Types.promoteArgument(declared);
            CType promised = agrees ? prototype.get(promoted.size()) : type;
            agrees &= Types.compatibleUnqualified(promised, type) || Types.compatibleUnqualified(promised, declared);
            promoted.add(type);
        }
        if (!function.signature().prototyped()) {
            history(function).oldStyleParameters = promoted;
        } else if (agrees) {
            return prototype;
        } else if (!LibraryFunctions.isKnown(function.name())) {
            reportMismatch(function, position);
        }
        return promoted;
    }

    private void reportMismatch(FunctionSymbol function, int position) {
        checker.conflict(position, function.position(), "the definition and the prototype of '%s' differ", function);
    }

    private boolean hasGnuInlining(FunctionSymbol function) {
        return function.has(Symbol.Flag.GNU_INLINE) || checker.names.dialect().hasGnuInline();
    }

    /// Whether the function is GNU C's `extern inline`, which a real definition may replace.
    private boolean isReplaceable(FunctionSymbol function) {
        return function.isDefined() && hasGnuInlining(function) && isInlineOnly(function);
    }

    private boolean isInlineOnly(FunctionSymbol function) {
        if (function.linkage() != Symbol.Linkage.EXTERNAL || !function.has(Symbol.Flag.INLINE)) return false;
        History history = history(function);
        return hasGnuInlining(function) ? !history.gnuExternal : !history.plainOrExtern;
    }

    /// Decides, once all declarations are known, whether a definition serves only for inlining.
    void settleInlining(FunctionSymbol function) {
        if (!isInlineOnly(function) || function.name().equals("main")) return;
        if (checker.linkages.sharesSymbolName(function) || checker.fortification.isWrapper(function)) {
            // A wrapper that reaches the real function by another name would seem to call itself, and one that checks
            // sizes has been expanded at each call. The real function serves for both.
            function.setDefinition(null);
        } else if (function.has(Symbol.Flag.ALWAYS_INLINE) && !history(function).addressUsed) {
            // There is often no other definition. A private copy serves the calls even when nothing is inlined.
            function.setLinkage(Symbol.Linkage.INTERNAL);
        } else {
            function.setInlineOnly(true);
        }
    }

    void noteAddressUse(FunctionSymbol function) {
        history(function).addressUsed = true;
    }
}
