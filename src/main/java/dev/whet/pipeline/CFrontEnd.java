package dev.whet.pipeline;

import dev.whet.debug.DebugInfo;
import dev.whet.ir.Module;
import dev.whet.lang.c.debug.UnitDescription;
import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.lower.Lowering;
import dev.whet.lang.c.lower.LoweringOptions;
import dev.whet.lang.c.parse.Parser;
import dev.whet.lang.c.preprocess.Preprocessor;
import dev.whet.lang.c.rewrite.CShape;
import dev.whet.lang.c.rewrite.CTreeChecker;
import dev.whet.lang.c.tree.CNode;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.SymbolTablePrinter;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.lang.c.tree.TreePrinter;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.tree.TreeShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// C. The parser pulls tokens as it needs them, so a compilation counts the preprocessor's time as the parser's.
final class CFrontEnd implements TreeFrontEnd<CNode> {
    static final String TOKENS = "tokens";
    static final String TREE = "tree";

    private final SourceFile file;
    private final Options options;
    private final Diagnostics diagnostics;
    private TranslationUnit unit = TranslationUnit.EMPTY;
    private List<String> headers = List.of();
    private List<String> userHeaders = List.of();
    private Dialect dialect;
    private String unitName;
    private boolean cautious;

    CFrontEnd(SourceFile file, boolean preprocessed, Options options, Diagnostics diagnostics) {
        this.dialect = options.preprocessor
                .dialect()
                .with(Dialect.Variant.PREPROCESSED, preprocessed)
                .with(Dialect.Variant.NO_BUILTINS, !options.libraryBuiltins);
        this.unitName = file.name();
        this.file = file;
        this.options = options;
        this.diagnostics = diagnostics;
    }

    @Override
    public String show(String stage) {
        return stage.equals(TOKENS) ? withTokens(this::list) : TreePrinter.print(unit, diagnostics.sources());
    }

    @Override
    public Module translate(StageRunner runner) {
        Module module = runner.step(Compilation.IR.name(), this::lower);
        unit = TranslationUnit.EMPTY; // Lets the tree be collected.
        return module;
    }

    @Override
    public List<String> includedFiles(boolean systemHeaders) {
        return systemHeaders ? headers : userHeaders;
    }

    byte[] preprocess(boolean asAssembly) {
        dialect = dialect.with(Dialect.Variant.ASSEMBLY, asAssembly);
        return withTokens(Preprocessor::toText);
    }

    String symbolTables() {
        parse();
        return SymbolTablePrinter.print(unit, diagnostics.sources());
    }

    @Override
    public TreeShape<CNode> shape() {
        return CShape.INSTANCE;
    }

    @Override
    public int positionOf(CNode node) {
        return node.position();
    }

    @Override
    public void parse() {
        unit = withTokens(tokens -> Parser.parse(tokens, diagnostics));
    }

    /// The bodies of the functions, except those in system headers.
    @Override
    public List<Part<CNode>> parts() {
        List<Part<CNode>> bodies = new ArrayList<>();
        for (Symbol symbol : unit.symbols()) {
            if (symbol instanceof FunctionSymbol function
                    && function.definition() != null
                    && !diagnostics
                            .sources()
                            .isSystem(function.definition().body().position())) {
                bodies.add(new Body(function, function.definition()));
            }
        }
        return bodies;
    }

    @Override
    public List<Observer.Outline> outlines() {
        return parts().stream().map(part -> ((Body) part).outline()).toList();
    }

    private record Body(FunctionSymbol function, FunctionSymbol.Definition old) implements Part<CNode> {
        @Override
        public String name() {
            return function.name();
        }

        Observer.Outline outline() {
            return new Observer.Outline(
                    function.symbolName(),
                    function.position(),
                    () -> Observer.Line.<Stmt>of(origins -> TreePrinter.print(function, old, origins), Stmt::position));
        }

        @Override
        public CNode tree() {
            return old.body();
        }

        @Override
        public @Nullable String problemWith(CNode replacement) {
            return CTreeChecker.problemWith(function, replacement);
        }

        @Override
        public void replace(CNode replacement) {
            function.setDefinition(new FunctionSymbol.Definition(
                    old.parameters(), old.locals(), old.labels(), (Stmt.Block) replacement, old.end()));
        }
    }

    private Module lower() {
        for (Symbol symbol : unit.symbols()) {
            boolean defined = symbol.isDefined() || symbol.aliasTarget() != null;
            if (symbol.visibility() == null && defined && symbol.linkage() == Symbol.Linkage.EXTERNAL) {
                symbol.setVisibility(Symbol.Visibility.valueOf(options.visibility.name()));
            }
        }
        boolean optimized = options.level != Level.O0 || options.passes != null;
        var assumptions =
                new LoweringOptions(options.wrapping, options.strictAliasing, options.libraryBuiltins, optimized);
        var module = new Module(unitName);
        options.applyTo(module, diagnostics.sources());
        DebugInfo info = DebugInfo.of(module);

        UnitDescription description = info == null ? null : new UnitDescription(unit, info, !optimized);
        Lowering.lower(unit, module, cautious ? assumptions.cautious() : assumptions, description);
        return module;
    }

    private String list(Preprocessor tokens) {
        var text = new StringBuilder();
        for (Token token = tokens.next(); !token.is(TokenKind.END); token = tokens.next()) {
            text.append(diagnostics.sources().locate(token.position()));
            text.append('\t').append(token.kind().name().toLowerCase(Locale.ROOT));
            text.append('\t').append(token).append('\n');
        }
        return text.toString();
    }

    /// Lends `reader` a preprocessor, which is not kept, so that its macros can be collected.
    private <T> T withTokens(java.util.function.Function<Preprocessor, T> reader) {
        var tokens = new Preprocessor(file, dialect, options.preprocessor, diagnostics);
        T result = reader.apply(tokens);
        diagnostics.stopIfErrors();
        unitName = tokens.unitName();
        headers = tokens.includedFiles(true);
        userHeaders = tokens.includedFiles(false);
        cautious = tokens.withdrawsAssumptions();
        return result;
    }
}
