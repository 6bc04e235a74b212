package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Typedef;
import dev.whet.lang.c.type.Types;
import dev.whet.lang.c.type.VariableArrayType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Declarations of variables and typedef names (C17 6.7 and 6.9.2).
public final class Declarations {
    private final Checker checker;

    Declarations(Checker checker) {
        this.checker = checker;
    }

    /// Takes a declaration with no declarator.
    public void declareNothing(Specifiers specifiers) {
        if (!specifiers.hasType() || specifiers.isTagged()) return;
        checker.warn(specifiers.position(), "this declares nothing");
    }

    /// Keeps later uses quiet about a name whose declaration was wrong.
    public void declareInvalid(Declarator declarator) {
        checker.scopes.ordinary.bind(declarator.name(), new Meaning.Invalid(), declarator.position());
    }

    /// Declares the declarator's name, and returns it if it is a variable.
    public @Nullable Variable declare(Specifiers specifiers, Declarator declarator, boolean initialized) {
        CType type = checker.declaredTypes.of(specifiers, declarator);
        boolean typedef = specifiers.is(TokenKind.TYPEDEF);
        if (!typedef && !type.isFunction()) {
            return variable(
                    specifiers, declarator, specifiers.isConstexpr() ? type.qualified(CType.CONST) : type, initialized);
        }
        if (specifiers.isConstexpr()) checker.error(declarator.position(), "only a variable can be 'constexpr'");
        if (initialized) {
            checker.error(declarator.position(), "%s cannot be initialized", typedef ? "a typedef" : "a function");
        }
        if (typedef) typedef(specifiers, declarator, type);
        else checker.functions.declare(specifiers, declarator, (FunctionType) type.unqualified());
        return null;
    }

    private void typedef(Specifiers specifiers, Declarator declarator, CType declared) {
        specifiers.forbidAlignas("a typedef");
        CType type = checker.declaredTypes.withTypeAttributes(declared, specifiers.attributesWith(declarator));
        Name name = declarator.name();
        int position = declarator.position();
        if (checker.isInFunction() && Types.isVariablyModified(type)) {
            checker.jumps().enterScopeOf(name.text(), false, position);
        }
        var typedef = new Typedef(name.text(), type, specifiers.basis(), position);
        if (checker.scopes.isFileScope()) checker.typedefs.add(typedef);
        Namespace.Binding<Meaning> earlier = checker.scopes.ordinary.findInCurrentScope(name);
        if (earlier == null || !(earlier.meaning instanceof Meaning.TypeName before)) {
            bindOnce(name, new Meaning.TypeName(typedef), position);
            return;
        }
        if (!isSameType(before.type(), type)) {
            String format = "'%s' cannot stand for '%s', since it already stands for '%s'";
            checker.conflict(position, earlier.position, format, name, type, before.type());
        }
        checker.scopes.ordinary.bind(name, new Meaning.TypeName(typedef), position);
    }

    private static boolean isSameType(CType a, CType b) {
        if (a.isInvalid() || b.isInvalid()) return true;
        return Types.compatible(a, b) && a.toString().equals(b.toString()) && !Types.isVariablyModified(a);
    }

    /// Binds a name without linkage, which can be declared only once in a scope (C17 6.7p3).
    void bindOnce(Name name, Meaning meaning, int position) {
        Namespace.Binding<Meaning> earlier = checker.scopes.ordinary.findInCurrentScope(name);
        if (earlier != null && !(earlier.meaning instanceof Meaning.Invalid)) {
            checker.conflict(position, earlier.position, "'%s' is already declared in this scope", name);
        }
        checker.scopes.ordinary.bind(name, meaning, position);
    }

    private @Nullable Variable variable(Specifiers specifiers, Declarator declarator, CType type, boolean initialized) {
        String objection = objectionTo(specifiers, declarator, type, initialized);
        if (objection != null) checker.error(declarator.position(), "'%s' %s", declarator.name(), objection);
        if (objection != null || type.isInvalid()) {
            declareInvalid(declarator);
            return null;
        }
        Variable variable = checker.scopes.isFileScope() || specifiers.is(TokenKind.EXTERN)
                ? linked(specifiers, declarator, type, initialized)
                : local(specifiers, declarator, type);
        if (variable == null) return null;
        if (specifiers.isThreadLocal()) variable.set(Symbol.Flag.THREAD_LOCAL);
        if (specifiers.isConstexpr()) variable.set(Symbol.Flag.CONSTEXPR);
        checker.symbolAttributes.apply(variable, specifiers, declarator);
        return variable;
    }

    private @Nullable String objectionTo(
            Specifiers specifiers, Declarator declarator, CType type, boolean initialized) {
        boolean external = specifiers.is(TokenKind.EXTERN);
        boolean automatic = !specifiers.isStaticOrExtern();
        if (specifiers.isConstexpr()) {
            if (!initialized) return "is 'constexpr', so it needs an initializer";
            if (external
                    || specifiers.isThreadLocal()
                    || type.has(CType.VOLATILE | CType.ATOMIC | CType.RESTRICT)
                    || Types.isVariablyModified(type)) {
                return "cannot be 'constexpr' with this type or storage class";
            }
        }
        if (type.isVoid() && !external) return "cannot have type 'void'";
        if (type.unqualified() instanceof VariableArrayType array && array.byteCount() == null) return "needs a length";
        if (specifiers.is(TokenKind.REGISTER)) specifiers.forbidAlignas("a 'register' variable");
        if (checker.scopes.isFileScope()) {
            if (!automatic || !specifiers.hasStorageClass()) return null;
            if (declarator.asmLabel() != null) return "is a global register variable, and those are not supported";
            return "is outside any function, so it cannot be 'auto' or 'register'";
        }
        if (automatic) return specifiers.isThreadLocal() ? "must be 'static' or 'extern' to be thread-local" : null;
        if (external && initialized) return "is 'extern' inside a function, so it cannot be initialized";
        boolean variable = external ? Types.isVariablyModified(type) : type.isVariableLength();
        return variable ? "is not automatic, so its array lengths must be constants" : null;
    }

    private Variable local(Specifiers specifiers, Declarator declarator, CType type) {
        String name = declarator.name().text();
        int position = declarator.position();
        Variable variable = specifiers.is(TokenKind.STATIC) || specifiers.isConstexpr()
                ? checker.newStatic(name, type, Variable.Storage.STATIC, position)
                : checker.newAutomatic(name, type, position);
        if (specifiers.is(TokenKind.REGISTER)) variable.set(Symbol.Flag.REGISTER);
        bindOnce(declarator.name(), new Meaning.Entity(variable), position);
        checker.usage.declareLocal(variable);
        return variable;
    }

    private @Nullable Variable linked(Specifiers specifiers, Declarator declarator, CType type, boolean initialized) {
        Name name = declarator.name();
        int position = declarator.position();
        boolean external = specifiers.is(TokenKind.EXTERN);
        Symbol.Linkage linkage = specifiers.is(TokenKind.STATIC) || specifiers.isConstexpr()
                ? Symbol.Linkage.INTERNAL
                : Symbol.Linkage.EXTERNAL;
        if (external) linkage = checker.linkages.inheritedLinkage(name);
        var fresh = new Variable(name.text(), type, linkage, Variable.Storage.STATIC, position);
        if (!(checker.linkages.declare(name, fresh) instanceof Variable variable)) return null;
        if (variable != fresh && variable.has(Symbol.Flag.THREAD_LOCAL) != specifiers.isThreadLocal()) {
            checker.conflict(position, variable.position(), "'%s' must be thread-local always or never", name);
        }
        if (initialized && variable.initializer() != null) {
            checker.conflict(position, variable.position(), "'%s' is defined twice", name);
            return null;
        }
        if (initialized) variable.setPosition(position);
        Attributes attributes = specifiers.attributesWith(declarator);
        boolean namesAnother = attributes.has(AttributeKind.ALIAS) || attributes.has(AttributeKind.WEAK_REFERENCE);
        if (!external && !namesAnother) variable.markDefined();
        return variable;
    }

    /// A builder for the variable's initializer; if there is no variable, one that ignores it.
    public InitializerBuilder initializerFor(@Nullable Variable variable, int position) {
        if (variable == null) return new InitializerBuilder(checker, BasicType.INVALID, false, position);
        var builder = new InitializerBuilder(checker, variable.type(), !variable.isAutomatic(), position);
        if (variable.has(Symbol.Flag.CONSTEXPR)) builder.requireExactValues();
        return builder;
    }

    /// Ends the declaration of a variable-length array whose initializer is `{}`.
    public void completeWithZeros(Variable array, List<Stmt> statements) {
        int position = array.position();
        complete(array, null, statements);
        Expr start = Places.address(Identifiers.reference(array, position), PointerType.TO_VOID, position);
        Expr zero = Synthesis.integer(0, BasicType.INT, position);
        Expr size = ArraySizes.byteCount(array.type(), position);
        statements.add(
                new Stmt.Evaluate(checker.builtins.callLibrary("memset", position, start, zero, size), position));
    }

    /// Ends a variable's declaration, and adds to `statements` what it does at run time.
    public void complete(Variable variable, @Nullable InitializerBuilder builder, List<Stmt> statements) {
        int position = variable.position();
        Initializer initializer = null;
        if (builder != null) {
            initializer = builder.finish();
            variable.noteAssignment(
                    initializer.entries().size() == 1
                                    && variable.type().isScalar()
                                    && initializer.entries().getFirst() instanceof Initializer.Store store
                            ? store.value()
                            : null);
            variable.setType(builder.completedType());
            if (!variable.isAutomatic()) variable.setInitializer(initializer);
            else if (variable.type().has(CType.CONST)) checker.constants.remember(variable, initializer);
        }
        if (variable.linkage() != Symbol.Linkage.NONE) return;
        requireComplete(variable);
        CType type = variable.type();
        if (type.isVariableLength()) {
            statements.add(new Stmt.DeclareVariableArray(variable, ArraySizes.byteCount(type, position), position));
        } else {
            statements.add(new Stmt.Declare(variable, variable.isAutomatic() ? initializer : null, position));
        }
        if (variable.isGuarded() || Types.isVariablyModified(type)) {
            checker.jumps().enterScopeOf(variable.name(), variable.isGuarded(), position);
        }
    }

    void requireComplete(Variable variable) {
        CType type = variable.type();
        if (type.isComplete()) return;
        String format = type.isArray() ? "the array '%s' needs a length" : "'%s' has the incomplete type '%s'";
        variable.setType(checker.typeError(variable.position(), format, variable, type));
    }

    /// Checks what the first clause of a `for` has declared in the current scope (C17 6.8.5p3).
    public void checkLoopDeclarations() {
        String format = "'%s' is not an automatic variable, so a 'for' loop cannot declare it";
        for (Namespace.Binding<Meaning> binding : checker.scopes.ordinary.currentScope()) {
            if (!mayBeDeclaredByLoop(binding.meaning)) checker.error(binding.position, format, binding.name);
        }
        for (Namespace.Binding<CType> tag : checker.scopes.tags.currentScope()) {
            if (tag.meaning.isComplete()) checker.error(tag.position, format, tag.meaning);
        }
    }

    private boolean mayBeDeclaredByLoop(Meaning meaning) {
        if (meaning instanceof Meaning.Entity(Symbol symbol)) {
            return symbol instanceof Variable variable ? variable.isAutomatic() : checker.linkages.isImplicit(symbol);
        }
        return meaning instanceof Meaning.TypeName name ? name.type().isInvalid() : meaning instanceof Meaning.Invalid;
    }

    public void staticAssert(Expr condition, @Nullable String message, int position) {
        if (checker.constants.integer(condition, "the condition of '_Static_assert'", 1) != 0) return;
        checker.error(position, "static assertion failed%s", message == null ? "" : ": " + message);
    }
}
