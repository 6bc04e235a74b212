package dev.whet.lang.diesel;

import dev.whet.ir.Function;
import dev.whet.ir.text.IrPrinter;
import dev.whet.lang.diesel.lower.DieselLowering;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.lang.diesel.tree.TracePrinter;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.tree.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Prints what the course's compiler prints as it works: its settings, and then the trees and quads of each block.
///
/// The trees are the course's byte for byte. The quads are Whet IR, and the symbol table has a form of its own.
public final class CourseListing {
    /// The course's flags, in the order of their messages.
    public enum Setting {
        SYMBOLS("-y", "Symbol table will be printed after compilation."),
        TREES("-a", "An AST will be printed for each block."),
        DEBUG_PARSER("-d", "Bison debugging turned on."),
        NO_CHECKING("-c", "No type checking will be performed."),
        NO_FOLDING("-f", "No optimization will be done."),
        NO_QUADS("-p", "No quads will be generated."),
        QUADS("-q", "A quad list will be printed for each block."),
        NO_ASSEMBLY("-s", "No assembler code will be generated."),
        LABELS("-t", "Assembler code will contain quad labels.");

        private final String flag;
        private final String message;

        Setting(String flag, String message) {
            this.flag = flag;
            this.message = message;
        }

        public static Optional<Setting> ofFlag(String flag) {
            return Stream.of(values()).filter(each -> each.flag.equals(flag)).findFirst();
        }
    }

    /// A block whose `end` has been reached.
    ///
    /// @param sound whether there had been no error by then
    private record Finished(RoutineBlock unfolded, DieselNode foldedBody, boolean sound) {}

    private final Set<Setting> settings;
    private final Transform<DieselNode> folder;
    private final Consumer<String> out;
    private final Mistakes mistakes;
    private final List<Finished> waiting = new ArrayList<>();

    public CourseListing(
            Set<Setting> settings, ConstantFolding folding, Diagnostics diagnostics, Consumer<String> out) {
        this.settings = settings;
        this.folder = folding.transform();
        this.out = out;
        this.mistakes = new Mistakes(diagnostics, true);
    }

    /// Prints the listing, and returns the number of errors.
    public int print(DieselInput input) {
        for (Setting setting : Setting.values()) {
            if (has(setting)) out.accept(setting.message + "\n");
        }
        RoutineBlock program = parse(input);
        if (listsQuads()) printWithQuads(program, input.file().name());
        if (program != null && mistakes.hasAny()) {
            out.accept("Found " + mistakes.count() + " errors. Compilation aborted.\n");
        }
        if (program != null && has(Setting.SYMBOLS)) out.accept(SymbolListing.of(program, mistakes.sources()));
        return mistakes.count();
    }

    private boolean listsQuads() {
        return has(Setting.QUADS) && !has(Setting.NO_QUADS);
    }

    /// Where a variable lives depends on the whole program, so blocks wait until there is all of it.
    private void printWithQuads(@Nullable RoutineBlock program, String name) {
        Map<Subprogram, Function> code = program == null || mistakes.hasAny()
                ? Map.of()
                : DieselLowering.functionsOf(program, name, mistakes.sources());
        for (Finished block : waiting) {
            printBlock(block, code.get(block.unfolded.routine()));
        }
    }

    /// The folded program, or null if the parser did not reach its end.
    private @Nullable RoutineBlock parse(DieselInput input) {
        try {
            return Parser.parse(new Preprocessor(input, mistakes), mistakes, this::finish);
        } catch (CompileException failure) {
            if (!failure.isReported()) throw failure;
            return null;
        }
    }

    /// There can be no code without types, so `-c` only keeps them out of the trees unless `-p` is given too.
    private RoutineBlock finish(RoutineBlock parsed) {
        boolean checks = !has(Setting.NO_CHECKING) || !has(Setting.NO_QUADS);
        RoutineBlock checked = checks ? TypeChecker.check(parsed, mistakes) : parsed;
        RoutineBlock folded = checked.withBody(fold(checked));
        Finished block = has(Setting.NO_CHECKING)
                ? new Finished(parsed, fold(parsed), !mistakes.hasAny())
                : new Finished(checked, folded.body(), !mistakes.hasAny());
        if (listsQuads()) waiting.add(block);
        else printBlock(block, null);
        return folded;
    }

    private DieselNode fold(RoutineBlock block) {
        return has(Setting.NO_FOLDING) ? block.body() : folder.apply(block.body());
    }

    private void printBlock(Finished block, @Nullable Function code) {
        Subprogram routine = block.unfolded.routine();
        boolean isGlobal = routine.origin() == Subprogram.Origin.PROGRAM;
        String title = isGlobal ? "global level" : '"' + routine.name() + '"';
        if (has(Setting.TREES)) {
            printTree("Unoptimized AST for " + title, block.unfolded.body());
            if (!has(Setting.NO_FOLDING)) printTree("Optimized AST for " + title, block.foldedBody);
        }
        if (code != null) out.accept("\nQuad list for " + title + "\n" + IrPrinter.print(code) + "\n");
        if (block.sound && !has(Setting.NO_QUADS) && !has(Setting.NO_ASSEMBLY)) {
            String kind = routine.isFunction() ? " for function " : " for procedure ";
            out.accept("Generating assembler" + (isGlobal ? ", " : kind) + title + "\n");
        }
    }

    private void printTree(String heading, DieselNode body) {
        out.accept("\n" + heading + "\n");
        TracePrinter.trace(body, out);
    }

    private boolean has(Setting setting) {
        return settings.contains(setting);
    }
}
