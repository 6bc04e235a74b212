package dev.whet.cli;

import dev.whet.ir.Module;
import dev.whet.ir.text.IrPrinter;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Whet;
import dev.whet.report.Analysis;
import dev.whet.report.AnalysisReport;
import dev.whet.source.CompileException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/// `whet nearly-cc`: the driver of the Johns Hopkins compilers course, whose letters are not gcc's. It prints its
/// result on standard output, and any failure has status 1.
final class NearlyCcCommand {
    private static final String HELP = """
            Usage: whet nearly-cc [OPTION...] FILE.c
            Print x86-64 assembly for a C file, with the options of the course's nearly_cc.

              -o                 Optimize. It takes no value.
              -l  -p  -a         Print the tokens, the syntax tree or the symbol tables instead.
              -h                 Print the high-level code, which is Whet IR.
              -C  -c             Print the machine code and its control-flow graph; with -h, the IR and its graph.
              -D liveness  -M    The same, with the registers that are live around each block.
              -L                 Short for -h -D liveness.

            --enable-peephole-ll is accepted: peephole rules always run.
            Errors have the course's one-line form; 'whet cc -fsyntax-only FILE.c' explains them.

            Example:
              whet nearly-cc -o -h examples/primes.c
            """;

    /// The last stage at which machine code names each value, so that liveness can be told in those names.
    private static final String MACHINE_CODE = "select";

    private enum View {
        TOKENS,
        TREE,
        SYMBOLS,
        CODE
    }

    private final Streams streams;
    private final Set<Analysis> analyses = EnumSet.noneOf(Analysis.class);
    private View view = View.CODE;
    private boolean highLevel;
    private Level level = Level.O0;

    private NearlyCcCommand(Streams streams) {
        this.streams = streams;
    }

    static int run(List<String> arguments, Streams streams) throws IOException {
        if (arguments.contains("--help")) {
            streams.print(HELP);
            return ExitStatus.DONE;
        }
        var command = new NearlyCcCommand(streams);
        try {
            return command.compile(command.readOptions(new ArrayDeque<>(arguments)));
        } catch (UsageException | IOException failure) {
            streams.err().println("Error: " + failure.getMessage());
            return ExitStatus.BAD_INPUT;
        }
    }

    /// Returns the file that follows the options.
    private Path readOptions(Deque<String> words) {
        while (!words.isEmpty() && words.getFirst().startsWith("-")) {
            option(words.removeFirst(), words);
        }
        if (words.size() != 1) throw new UsageException("give one file, after the options; --help lists them");
        return Path.of(words.getFirst());
    }

    private void option(String option, Deque<String> words) {
        switch (option) {
            case "-o" -> level = Level.O2;
            case "-l" -> view = View.TOKENS;
            case "-p" -> view = View.TREE;
            case "-a" -> view = View.SYMBOLS;
            case "-h" -> highLevel = true;
            case "-C", "-c" -> analyses.add(Analysis.CFG);
            case "-L", "-M", "-D" -> {
                if (option.equals("-D") && !"liveness".equals(words.pollFirst())) {
                    throw new UsageException("'-D' takes the word 'liveness'; 'whet analyze' has other analyses");
                }
                highLevel |= option.equals("-L");
                analyses.addAll(List.of(Analysis.CFG, Analysis.LIVE));
            }
            case "--enable-peephole-ll" -> {}
            default ->
                throw new UsageException("there is no option '" + option + "'; --help lists those that there are");
        }
    }

    private int compile(Path file) throws IOException {
        var whet = new Whet(new Options().level(level).withoutWarnings(), _ -> {});
        Compilation compilation = whet.open(Inputs.read(file, streams), Language.C);
        try {
            streams.print(text(compilation));
            return ExitStatus.DONE;
        } catch (CompileException _) {
            for (Compilation.Mistake mistake : compilation.errors()) {
                streams.err()
                        .println(
                                (mistake.place() == null ? "" : mistake.place() + ":") + "Error: " + mistake.message());
            }
            return ExitStatus.BAD_INPUT;
        }
    }

    private String text(Compilation compilation) {
        return switch (view) {
            case TOKENS -> compilation.dump("tokens");
            case TREE -> compilation.dump("tree");
            case SYMBOLS -> compilation.symbolTables();
            case CODE -> {
                if (highLevel) yield withAnalyses(compilation.optimized());
                yield analyses.isEmpty() ? compilation.assembly() : withAnalyses(compilation.after(MACHINE_CODE));
            }
        };
    }

    private String withAnalyses(Module module) {
        String code = IrPrinter.print(module);
        if (analyses.isEmpty()) return code;
        var report = new AnalysisReport(module, Language.C, List.copyOf(analyses), false);
        return code + "\n" + report.render(AnalysisReport.Format.TABLE);
    }
}
