package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Module;
import dev.whet.lang.diesel.ConstantFolding;
import dev.whet.lang.diesel.DieselInput;
import dev.whet.lang.diesel.DieselReader;
import dev.whet.lang.diesel.DieselTreeChecker;
import dev.whet.lang.diesel.lower.DieselLowering;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.lang.diesel.tree.TracePrinter;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.tree.TreeShape;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// DIESEL. Its tree is folded at every level but `-O0`, or as `--passes` says.
final class DieselFrontEnd implements TreeFrontEnd<DieselNode>, TreeFrontEnd.Part<DieselNode> {
    static final String FOLD_TREE = "fold-tree";
    static final String FOLD_ALL = "fold-all";

    private final SourceFile file;
    private final Options options;
    private final Diagnostics diagnostics;
    private @Nullable DieselReader reader;
    private @Nullable RoutineBlock program;
    private boolean checksIndices;

    DieselFrontEnd(SourceFile file, Options options, Diagnostics diagnostics) {
        this.file = file;
        this.options = options;
        this.diagnostics = diagnostics;
    }

    static DieselInput input(SourceFile file, Options options) {
        return new DieselInput(file, options.preprocessor.macroDirectives(), options.preprocessor.includeDirectories());
    }

    @Override
    public String show(String stage) {
        return stage.equals(CFrontEnd.TOKENS) ? read().tokens() : TracePrinter.outline(tree());
    }

    @Override
    public Module translate(StageRunner runner) {
        return runner.step(
                Compilation.IR.name(),
                () -> DieselLowering.lower(tree(), file.name(), diagnostics.sources(), checksIndices));
    }

    @Override
    public List<Stage> treeStages(@Nullable String target) {
        return List.of(
                folding(FOLD_TREE, "fold binary operations on constants", ConstantFolding.OPERATIONS, target),
                folding(
                        FOLD_ALL,
                        "fold every operator on constants, if --passes names it",
                        ConstantFolding.ALL,
                        target));
    }

    private Stage folding(String name, String summary, ConstantFolding folding, @Nullable String target) {
        List<String> passes = options.passes;
        boolean chosen = passes == null ? options.level != Level.O0 && name.equals(FOLD_TREE) : passes.contains(name);
        boolean wanted = chosen || name.equals(target);
        return Stage.tree(name, summary, DieselNode.class, (tree, _) -> wanted ? folding.fold(tree) : tree);
    }

    @Override
    public TreeShape<DieselNode> shape() {
        return DieselShape.INSTANCE;
    }

    @Override
    public int positionOf(DieselNode node) {
        return node.position();
    }

    @Override
    public void parse() {
        program = read().tree();
    }

    /// The program is one tree.
    @Override
    public List<Part<DieselNode>> parts() {
        return List.of(this);
    }

    @Override
    public List<Observer.Outline> outlines() {
        List<Observer.Outline> outlines = new ArrayList<>();
        for (DieselNode node : shape().preorder(tree())) {
            if (node instanceof RoutineBlock block) {
                outlines.add(new Observer.Outline("", block.routine().position(), () -> linesOf(block)));
            }
        }
        return outlines;
    }

    /// An outline has a line for each node.
    private List<Observer.Line> linesOf(RoutineBlock block) {
        Iterator<DieselNode> nodes = shape().preorder(block).iterator();
        return TracePrinter.outline(block)
                .lines()
                .map(text -> new Observer.Line(text, nodes.next().position(), null))
                .toList();
    }

    @Override
    public String name() {
        return tree().routine().spelling();
    }

    @Override
    public RoutineBlock tree() {
        return requireNonNull(program);
    }

    @Override
    public @Nullable String problemWith(DieselNode replacement) {
        return DieselTreeChecker.problemWith(tree().routine(), replacement);
    }

    @Override
    public void replace(DieselNode replacement) {
        program = (RoutineBlock) replacement;
    }

    @Override
    public List<String> ownPasses() {
        return List.of(FOLD_TREE, FOLD_ALL);
    }

    @Override
    public void prepareToInterpret() {
        checksIndices = true;
    }

    @Override
    public List<String> includedFiles(boolean systemHeaders) {
        return reader == null ? List.of() : reader.includedFiles();
    }

    private DieselReader read() {
        reader = new DieselReader(input(file, options), diagnostics);
        return reader;
    }
}
