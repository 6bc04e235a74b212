package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.InlineAssembly;
import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.SymbolPragma;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Typedef;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.Location;
import dev.whet.source.Sources;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The state of checking one translation unit, and the parts that share it, each of which covers one area of C.
///
/// A check that fails reports an error and carries on with [Expr.Invalid] or [BasicType#INVALID], about which all
/// other checks keep quiet. The line between errors and warnings is drawn where gcc 12 draws it.
public final class Checker {
    public final Scopes scopes = new Scopes();
    public final Identifiers identifiers;
    public final Numbers numbers;
    public final Strings strings;
    public final Conversions conversions;
    public final Operators operators;
    public final Assignments assignments;
    public final Choices choices;
    public final Vectors vectors = new Vectors(this);
    public final Places places;
    public final Sizes sizes;
    public final Calls calls;
    public final Builtins builtins;
    public final Constants constants;
    public final ArraySizes arraySizes;
    public final DeclaredTypes declaredTypes;
    public final Tags tags;
    public final Declarations declarations;
    public final Functions functions;
    public final Usage usage;
    final Formats formats;
    final Fortification fortification;
    final WideBitFields wideBitFields = new WideBitFields();
    final NestedFunctions nestedFunctions;
    final Linkages linkages;
    final SymbolAttributes symbolAttributes;
    final Synthesis synthesis;
    final BasicType plainChar;
    final Names names;
    final Diagnostics diagnostics;
    final ArrayType vaList = Types.newVaList();

    final List<Typedef> typedefs = new ArrayList<>();
    final Map<CType, Integer> typeDefinitions = new LinkedHashMap<>();
    private List<Variable> locals = new ArrayList<>();
    private @Nullable FunctionBody body;
    private int unnamedStatics;
    private final List<InlineAssembly> fileAssembly = new ArrayList<>();
    /// Every word in the unit's inline assembly.
    private final Set<String> assemblyWords = new HashSet<>();

    public Checker(Names names, Diagnostics diagnostics) {
        this.names = names;
        plainChar = names.dialect().has(Dialect.Variant.UNSIGNED_CHAR) ? BasicType.CHAR_WITHOUT_SIGN : BasicType.CHAR;
        this.diagnostics = diagnostics;
        identifiers = new Identifiers(this);
        numbers = new Numbers(this);
        strings = new Strings(this);
        conversions = new Conversions(this);
        operators = new Operators(this);
        assignments = new Assignments(this);
        choices = new Choices(this);
        places = new Places(this);
        sizes = new Sizes(this);
        calls = new Calls(this);
        builtins = new Builtins(this);
        constants = new Constants(this);
        arraySizes = new ArraySizes(this);
        declaredTypes = new DeclaredTypes(this);
        tags = new Tags(this);
        declarations = new Declarations(this);
        functions = new Functions(this);
        nestedFunctions = new NestedFunctions(this);
        linkages = new Linkages(this);
        symbolAttributes = new SymbolAttributes(this);
        synthesis = new Synthesis(this);
        usage = new Usage(this);
        formats = new Formats(this);
        fortification = new Fortification(this);
        predeclare("__builtin_va_list", vaList);
        predeclare("__int128_t", BasicType.INT128);
        predeclare("__uint128_t", BasicType.UNSIGNED_INT128);
        predeclare("__float80", BasicType.LONG_DOUBLE);
        // glibc declares these four again, in the same way.
        predeclare("_Float32", BasicType.FLOAT);
        predeclare("_Float64", BasicType.DOUBLE);
        predeclare("_Float32x", BasicType.DOUBLE);
        predeclare("_Float64x", BasicType.LONG_DOUBLE);
        predeclare("__float128", BasicType.FLOAT128);
        predeclare("_Float128", BasicType.FLOAT128);
    }

    private void predeclare(String name, CType type) {
        scopes.ordinary.bind(
                names.intern(name), new Meaning.TypeName(new Typedef(name, type, null, Sources.NONE)), Sources.NONE);
    }

    public void beginExternalDeclaration() {
        identifiers.forgetUses();
        body = null;
        if (!locals.isEmpty()) locals = new ArrayList<>();
    }

    /// Applies the rules that need the whole unit.
    public TranslationUnit finish(List<SymbolPragma> pragmas) {
        for (SymbolPragma pragma : pragmas) symbolAttributes.apply(pragma);
        symbolAttributes.resolveAliases();
        if (!assemblyWords.isEmpty()) keepSymbolsNamedInAssembly();
        if (!diagnostics.hasTrueErrors()) {
            ControlFlow.check(this, linkages.symbols());
            usage.finishUnit(linkages.symbols());
        }
        return new TranslationUnit(linkages.finish(), typedefs, typeDefinitions, fileAssembly);
    }

    /// gcc keeps these only when it does not optimize, but programs count on that.
    private void keepSymbolsNamedInAssembly() {
        for (Symbol symbol : linkages.symbols()) {
            boolean named = assemblyWords.contains(symbol.symbolName());
            if (named && symbol.isDefined() && !symbol.has(Symbol.Flag.INLINE)) symbol.set(Symbol.Flag.USED);
        }
    }

    /// An `asm` declaration outside any function.
    public void addFileAssembly(String text, int position) {
        if (!text.isBlank()) fileAssembly.add(assembly(text, List.of(), position));
    }

    InlineAssembly assembly(String template, List<String> clobbers, int position) {
        assemblyWords.addAll(List.of(template.split("\\W+", -1)));
        Location place = diagnostics.sources().locate(diagnostics.sources().origin(position));
        return new InlineAssembly(template, List.of(), clobbers, place.file(), place.line());
    }

    /// What ends with a block: scopes, and the constructs that govern jumps.
    public record State(
            int scopeDepth, int pendingSizes, @Nullable FunctionBody body, Jumps.@Nullable Region region) {}

    public State state() {
        return new State(scopes.depth(), arraySizes.mark(), body, body == null ? null : body.jumps.region());
    }

    /// Opens a scope, and returns the state to [#restore] at its end.
    public State enterBlock() {
        State outside = state();
        scopes.enter();
        return outside;
    }

    /// Opens the scope that C99 gives to selection and iteration statements and to their bodies.
    public State enterImplicitBlock() {
        return names.dialect().year() >= 1999 ? enterBlock() : state();
    }

    /// Closes everything that was opened since `state` was taken.
    public void restore(State state) {
        scopes.leaveTo(state.scopeDepth());
        arraySizes.discardFrom(state.pendingSizes());
        if (state.body() != null) resumeBody(state.body());
        if (body != null && state.region() != null) body.jumps.returnTo(state.region());
    }

    public boolean isInFunction() {
        return body != null;
    }

    public FunctionBody body() {
        return requireNonNull(body);
    }

    public Jumps jumps() {
        return body().jumps;
    }

    /// Starts the body of a function, which is nested if another is being read. Its parameter list has added the
    /// variables from number `firstLocal` on. Returns the function around it.
    @Nullable
    FunctionBody beginBody(FunctionBody begun, int firstLocal) {
        FunctionBody outer = body;
        body = begun;
        List<Variable> claimed = locals.subList(firstLocal, locals.size());
        List<Variable> own = new ArrayList<>(claimed);
        claimed.clear();
        locals = new ArrayList<>();
        own.forEach(this::addLocal);
        return outer;
    }

    /// Goes back to the function around a nested one.
    void resumeBody(FunctionBody outer) {
        body = outer;
        locals = outer.locals;
    }

    /// `&&name`
    public Expr labelAddress(Token name) {
        if (body == null) return error(name.position(), "a label's address can be taken only inside a function");
        return body.jumps.labelAddress(name);
    }

    /// The automatic variables of the current external declaration. Those in its parameter list come before it is
    /// known to be a function definition.
    List<Variable> locals() {
        return locals;
    }

    void addLocal(Variable variable) {
        variable.setIndex(locals.size());
        variable.markDefined();
        locals.add(variable);
    }

    Variable newAutomatic(String name, CType type, int position) {
        var variable = new Variable(name, type, Symbol.Linkage.NONE, Variable.Storage.AUTOMATIC, position);
        addLocal(variable);
        return variable;
    }

    String uniqueSymbolName(String name) {
        return name + "." + unnamedStatics++;
    }

    /// A static object without linkage.
    Variable newStatic(String name, CType type, Variable.Storage storage, int position) {
        var variable = new Variable(name, type, Symbol.Linkage.NONE, storage, position);
        variable.setSymbolName(uniqueSymbolName(name));
        variable.markDefined();
        return variable;
    }

    /// Reports an error, and returns an expression to carry on with.
    public Expr error(int position, String format, Object... arguments) {
        diagnostics.error(position, format, arguments).report();
        return new Expr.Invalid(position);
    }

    /// Reports an error, and returns a type to carry on with.
    CType typeError(int position, String format, Object... arguments) {
        return error(position, format, arguments).type();
    }

    /// Reports an error about `operand`, unless that has had one.
    Expr reject(Expr operand, int position, String format, Object... arguments) {
        return operand.type().isInvalid() ? new Expr.Invalid(position) : error(position, format, arguments);
    }

    /// Reports a declaration that clashes with the one at `earlier`.
    void conflict(int position, int earlier, String format, Object... arguments) {
        Diagnostic error = diagnostics.error(position, format, arguments);
        if (earlier != Sources.NONE) error.note(earlier, "the earlier one is here");
        error.report();
    }

    public void warn(int position, String format, Object... arguments) {
        diagnostics.warning(position, format, arguments).report();
    }

    public void warn(Warning kind, int position, String format, Object... arguments) {
        if (mayWarn(kind))
            diagnostics.warning(kind, position, format, arguments).report();
    }

    /// Starts a warning about what C89 allows and later standards do not. Under C89 it takes a flag.
    Diagnostic outdated(Warning kind, int position, String format, Object... arguments) {
        return diagnostics
                .warning(kind, position, format, arguments)
                .byDefault(names.dialect().year() >= 1999);
    }

    public boolean mayWarn(Warning kind) {
        return diagnostics.mayWarn(kind);
    }
}
