package dev.whet.cli;

import dev.whet.pipeline.Language;
import dev.whet.pipeline.OptLimit;
import dev.whet.pipeline.Options;
import dev.whet.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a command line in gcc's grammar asks for.
final class CcRequest {
    /// Where to stop. If several are asked for, the earliest wins.
    enum Goal {
        DEPENDENCIES,
        PREPROCESSED,
        DIAGNOSTICS,
        ASSEMBLY,
        OBJECT,
        PROGRAM
    }

    /// An argument whose place among the others matters to the linker.
    sealed interface Item {}

    record Source(Path path, Language language) implements Item {}

    /// @param withDirectives whether it goes through the preprocessor first
    record Assembly(Path path, boolean withDirectives) implements Item {}

    /// A header, which gcc would precompile.
    record Header(Path path) implements Item {}

    /// An object, an archive, a shared library or a linker script.
    record LinkerFile(Path path) implements Item {}

    /// An option that goes to the system's `cc` as it stands.
    record LinkerOption(String text) implements Item {}

    final Options options;
    final List<Item> items = new ArrayList<>();
    final List<Path> inputs = new ArrayList<>();

    /// The other files that the command line names for reading.
    final List<Path> accessories = new ArrayList<>();

    final List<String> assemblerOptions = new ArrayList<>();
    final List<String> assemblerSearchPath = new ArrayList<>();
    final List<String> flagsForCpp = new ArrayList<>();
    final MakeRule makeRule = new MakeRule();
    Goal goal = Goal.PROGRAM;
    boolean verbose;
    boolean tracesHeaders;

    /// `-fpreprocessed`
    boolean allPreprocessed;

    /// Whether compiled code must go through the assembler, for its options to apply.
    boolean needsAssembler;

    /// An option such as `-print-search-dirs`, which the system's `cc` answers.
    @Nullable
    String questionForLinker;

    @Nullable
    Path output;

    /// The answer to an option such as `--version`, which is printed instead of compiling.
    @Nullable
    String answer;

    /// Whether the files may be optimized together, if nothing else is linked with them.
    boolean allowsWholeProgram = true;

    /// `--verify`
    boolean verifies;

    /// What follows `--`: the arguments to run the program with, under `--verify`.
    @Nullable
    List<String> trialArguments;

    /// `--opt-limit`
    @Nullable
    OptLimit limit;

    /// The sources that have been read. A build may be made again, and a pipe can be read only once.
    final Map<Path, SourceFile> texts = new HashMap<>();

    CcRequest(Options options) {
        this.options = options;
    }

    /// Whether nothing but the shared C library can refer to what the files define, and one object can stand for all.
    boolean isWholeProgram() {
        if (goal != Goal.PROGRAM || !options.optimizes() || !allowsWholeProgram || inputs.isEmpty()) return false;
        if (options.isDebugging() || needsAssembler || makeRule.alongside || tracesHeaders || verbose) return false;
        for (Item item : items) {
            boolean plain = switch (item) {
                case Source source -> source.language() == Language.C && !allPreprocessed;
                case LinkerOption option -> isPlain(option.text());
                default -> false;
            };
            if (!plain) return false;
        }
        return true;
    }

    /// The library that `-l` names is the next option.
    private static boolean isPlain(String linkerOption) {
        return switch (linkerOption) {
            case "-pthread", "-pie", "-no-pie", "-s", "-l", "c", "m", "pthread", "dl", "rt" -> true;
            default -> false;
        };
    }

    void stopAt(Goal asked) {
        if (asked.compareTo(goal) < 0) goal = asked;
    }

    /// As in gcc, headers alone are not linked.
    boolean links() {
        if (goal != Goal.PROGRAM) return false;
        int headers = 0;
        for (Item item : items) {
            if (item instanceof Header) headers++;
        }
        return headers == 0 || headers < inputs.size();
    }

    List<String> linkerOptions() {
        List<String> texts = new ArrayList<>();
        for (Item item : items) {
            if (item instanceof LinkerOption option) texts.add(option.text());
        }
        return texts;
    }
}
