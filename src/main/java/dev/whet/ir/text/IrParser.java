package dev.whet.ir.text;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Alias;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Signature;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.ir.text.Scanner.Kind;
import dev.whet.ir.text.SignatureSyntax.Results;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Reads a `.wir` file. It declares every symbol first and then goes back for what lies between braces, so anything
/// may be used before its definition.
///
/// The result is well formed only as text: pass it to `SsaVerifier.verifyInput` before anything else uses it.
public final class IrParser {
    /// The version of the format that is printed. Every earlier one can be read.
    public static final int VERSION = 1;

    private static final int LABEL_LIMIT = 1 << 16;
    private static final int ALIAS_CHAIN_LIMIT = 256;

    /// An alias can be made only after its target, so its properties wait in the text.
    private record PendingAlias(int position, int propertiesPosition, String target, int targetPosition) {}

    private final Scanner in;
    private final Module module;
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, PendingAlias> aliases = new HashMap<>();
    private final List<Runnable> secondPass = new ArrayList<>();

    private IrParser(Scanner in, String fileName) {
        this.in = in;
        version();
        boolean described = in.accept("module");
        module = new Module(in.at(Kind.STRING) ? in.takeString() : fileName);
        if (described) moduleProperties();
    }

    /// Reads a whole file.
    ///
    /// @throws CompileException at the first error
    public static Module parse(SourceFile file, Sources sources) {
        return new IrParser(new Scanner(file, sources.add(file)), file.name()).declarations();
    }

    /// Reads a constant as an operand of the given type is written.
    ///
    /// @throws CompileException if the text is anything else
    public static Constant parseConstant(Type type, String text) {
        Scanner in = new Scanner(SourceFile.of("constant", text), Sources.NONE);
        Constant constant = ConstantSyntax.parse(in, type);
        in.require(Kind.END, "the end of the constant");
        return constant;
    }

    private void version() {
        in.skipNewline();
        int position = in.position();
        if (!in.accept("whet") || !in.accept("-") || !in.accept("ir")) {
            throw new CompileException(position, "a Whet IR file starts with the line 'whet-ir " + VERSION + "'");
        }
        position = in.position();
        long version = in.takeLong(1, Long.MAX_VALUE);
        if (version > VERSION) {
            throw new CompileException(
                    position,
                    "this file is Whet IR version " + version + ", but this Whet reads only up to version " + VERSION
                            + "; use a newer Whet");
        }
        in.endLine();
    }

    private void moduleProperties() {
        while (!in.atLineEnd()) {
            if (in.accept("shared_library")) {
                module.setSharedLibrary(true);
            } else if (in.accept("rounding")) {
                in.expect("(");
                Module.Rounding rounding = in.acceptKeyword(Module.Rounding.values());
                if (rounding == null) throw in.expected("'nearest' or 'toward_zero'");
                module.setRounding(rounding);
                in.expect(")");
            } else {
                throw in.expected("'rounding' or 'shared_library'");
            }
        }
        in.endLine();
    }

    private Module declarations() {
        while (!in.at(Kind.END)) {
            if (in.accept("function")) function();
            else if (in.accept("global")) global();
            else if (in.accept("alias")) alias();
            else if (in.accept("asm")) module.assembly().add(AssemblySyntax.parse(in));
            else if (in.accept("constructor")) hook(module.constructors());
            else if (in.accept("destructor")) hook(module.destructors());
            else throw in.expected("'function', 'global', 'alias', 'asm', 'constructor' or 'destructor'");
            in.endLine();
        }
        for (String name : names) {
            // Adding each symbol anew puts the aliases in their places.
            Symbol symbol = resolve(name, 0);
            module.remove(symbol);
            module.add(symbol);
        }
        secondPass.forEach(Runnable::run);
        return module;
    }

    private String newName() {
        int position = in.position();
        String name = ConstantSyntax.parseSymbolName(in);
        if (name.isEmpty() || name.indexOf(0) >= 0) {
            throw new CompileException(position, "a symbol's name cannot be empty or hold a zero byte");
        }
        if (!names.add(name)) throw new CompileException(position, "@" + name + " is already declared");
        return name;
    }

    private void function() {
        int position = in.position();
        String name = newName();
        int parametersPosition = in.position();
        Function function = module.addFunction(name, signature());
        function.setPosition(position);
        boolean ssa = true;
        while (!in.at("{") && !in.atLineEnd()) {
            if (in.accept("non_ssa")) ssa = false;
            else functionProperty(function);
        }
        if (!in.at("{")) return;
        function.setSsa(ssa);
        int bodyPosition = skipBraces();
        secondPass.add(() -> new FunctionParser(in, function).parse(parametersPosition, bodyPosition));
    }

    private Signature signature() {
        List<Signature.Parameter> parameters = new ArrayList<>();
        int fixedCount = SignatureSyntax.parseList(in, () -> {
            parameters.add(SignatureSyntax.parseParameter(in));
            if (in.at(Kind.REGISTER)) in.advance();
        });
        if (!in.accept("->")) return Results.NONE.with(parameters, fixedCount);
        Results results = SignatureSyntax.acceptResults(in);
        if (results.types().isEmpty() && results.aggregate() == null) throw in.expected("the type of the result");
        return results.with(parameters, fixedCount);
    }

    private void functionProperty(Function function) {
        Function.Attribute attribute = in.acceptKeyword(Function.Attribute.values());
        if (attribute != null) {
            function.add(attribute);
        } else if (in.accept("labels")) {
            int count = in.takeArgument(0, LABEL_LIMIT);
            while (function.labels().size() < count) function.newLabel();
        } else {
            property(function);
        }
    }

    private void global() {
        int position = in.position();
        Global global = module.add(new Global(newName()));
        global.setPosition(position);
        while (!in.at("=") && !in.atLineEnd()) {
            if (in.accept("read_only")) global.setReadOnly(true);
            else if (in.accept("thread_local")) global.setThreadLocal(true);
            else if (in.accept("initial_exec")) global.setInitialExec(true);
            else property(global);
        }
        if (in.accept("=")) later(skipBraces(), () -> DataSyntax.parse(in, module, global));
    }

    private void alias() {
        int position = in.position();
        String name = newName();
        int propertiesPosition = in.position();
        while (!in.at("=") && !in.atLineEnd()) in.advance();
        in.expect("=");
        int targetPosition = in.position();
        String target = ConstantSyntax.parseSymbolName(in);
        aliases.put(name, new PendingAlias(position, propertiesPosition, target, targetPosition));
    }

    private Symbol resolve(String name, int depth) {
        Symbol known = module.find(name);
        if (known != null) return known;
        PendingAlias pending = requireNonNull(aliases.get(name));
        if (!names.contains(pending.target())) {
            throw new CompileException(pending.targetPosition(), "@" + pending.target() + " is not declared");
        }
        if (depth == ALIAS_CHAIN_LIMIT) {
            throw new CompileException(
                    pending.position(), "these aliases form a cycle, or a chain of more than " + ALIAS_CHAIN_LIMIT);
        }
        Alias alias = module.add(new Alias(name, resolve(pending.target(), depth + 1)));
        alias.setPosition(pending.position());
        in.moveTo(pending.propertiesPosition());
        while (!in.at("=")) property(alias);
        return alias;
    }

    private void hook(List<Module.Hook> hooks) {
        int position = in.position();
        ConstantSyntax.parseSymbolName(in);
        int priority =
                in.accept("priority") ? in.takeArgument(0, Module.Hook.DEFAULT_PRIORITY) : Module.Hook.DEFAULT_PRIORITY;
        later(position, () -> hooks.add(new Module.Hook(ConstantSyntax.parseFunction(in, module), priority)));
    }

    private void property(Symbol symbol) {
        Symbol.Linkage linkage = in.acceptKeyword(Symbol.Linkage.values());
        Symbol.Visibility visibility = linkage == null ? in.acceptKeyword(Symbol.Visibility.values()) : null;
        if (linkage != null) {
            symbol.setLinkage(linkage);
        } else if (visibility != null) {
            symbol.setVisibility(visibility);
        } else if (in.accept("retained")) {
            symbol.setRetained(true);
        } else if (in.accept("linker_root")) {
            symbol.setLinkerRoot(true);
        } else if (in.accept("align")) {
            symbol.setAlignment(in.takeAlignmentArgument());
        } else if (in.accept("section")) {
            in.expect("(");
            symbol.setSection(in.takeString());
            in.expect(")");
        } else {
            throw in.expected("a property of " + symbol + ", such as 'internal'");
        }
    }

    /// Moves past the matching brace, and returns the position of the opening one.
    private int skipBraces() {
        int position = in.position();
        in.expect("{");
        for (int depth = 1; depth > 0; in.advance()) {
            if (in.at(Kind.END)) throw new CompileException(position, "this '{' is never closed");
            if (in.at("{")) depth++;
            if (in.at("}")) depth--;
        }
        return position;
    }

    private void later(int position, Runnable reader) {
        secondPass.add(() -> {
            in.moveTo(position);
            reader.run();
        });
    }
}
