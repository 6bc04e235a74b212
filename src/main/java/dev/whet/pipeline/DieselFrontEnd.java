package dev.whet.pipeline;

import dev.whet.ir.Module;
import dev.whet.lang.diesel.ConstantFolding;
import dev.whet.lang.diesel.DieselInput;
import dev.whet.lang.diesel.DieselReader;
import dev.whet.lang.diesel.lower.DieselLowering;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.TracePrinter;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// DIESEL. Its tree is folded at every level but `-O0`, or as `--passes` says.
final class DieselFrontEnd implements FrontEnd {
    static final String FOLD_TREE = "fold-tree";
    static final String FOLD_ALL = "fold-all";

    private final SourceFile file;
    private final Options options;
    private final Diagnostics diagnostics;
    private @Nullable DieselReader reader;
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
        return switch (stage) {
            case CFrontEnd.TOKENS -> read().tokens();
            case FOLD_TREE -> TracePrinter.outline(ConstantFolding.OPERATIONS.fold(read().tree()));
            case FOLD_ALL -> TracePrinter.outline(ConstantFolding.ALL.fold(read().tree()));
            default -> TracePrinter.outline(read().tree());
        };
    }

    @Override
    public Module translate(StageRunner runner) {
        DieselNode checked = runner.step(CFrontEnd.TREE, () -> read().tree());
        DieselNode partly = fold(checked, FOLD_TREE, ConstantFolding.OPERATIONS, runner);
        var program = (RoutineBlock) fold(partly, FOLD_ALL, ConstantFolding.ALL, runner);
        return runner.step(
                Compilation.IR.name(),
                () -> DieselLowering.lower(program, file.name(), diagnostics.sources(), checksIndices));
    }

    private DieselNode fold(DieselNode tree, String stage, ConstantFolding folding, StageRunner runner) {
        List<String> passes = options.passes;
        boolean wanted = passes == null ? options.level != Level.O0 && stage.equals(FOLD_TREE) : passes.contains(stage);
        return wanted ? runner.step(stage, () -> folding.fold(tree)) : tree;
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
