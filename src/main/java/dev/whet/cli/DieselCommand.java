package dev.whet.cli;

import dev.whet.lang.diesel.ConstantFolding;
import dev.whet.lang.diesel.CourseListing.Setting;
import dev.whet.link.Toolchain;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.SourceFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// `whet diesel`: the DIESEL course's driver, flag for flag. Its exit status is the number of errors in the program.
final class DieselCommand {
    private static final String HELP = """
            Usage: whet diesel [FLAG...] SOURCE.d
            Compile DIESEL with the course driver's flags. The assembly is left in d.out.

              -a                 Print each block's tree, before and after folding.
              -q                 Print each block's quads, which are Whet IR.
              -y                 Print the symbol table.
              -x                 Print the assembly, with line numbers.
              -c                 Print trees as they are before type checking; with -p, check no types.
              -f                 Neither fold nor optimize.
              -p                 Stop before quads.
              -s                 Stop before assembly.
              -b                 Make no executable.
              -o FILE            Name the executable (default a.out).
              -IDIR  -DNAME[=VALUE]  -UNAME
              -O0  -O1  -O2      How hard to optimize (default -O2).
              --passes=fold-all  Fold casts, relations and unary operators too.

            -d, -e and -t are accepted, and have no effect beyond their messages.
            Errors have the course's one-line form; 'whet cc -fsyntax-only SOURCE.d' explains them.

            Example:
              whet diesel -b -p -a examples/primes.d
            """;

    private static final Output ASSEMBLY = new Output(Path.of("d.out"));

    /// A mistake in the command line, which the course's driver reports on standard output.
    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    private final Streams streams;
    private final Set<Setting> settings = EnumSet.noneOf(Setting.class);
    private final Options options = new Options().level(Level.O2);
    private ConstantFolding folding = ConstantFolding.OPERATIONS;
    private Output executable = new Output(Path.of("a.out"));
    private @Nullable Path source;
    private boolean links = true;
    private boolean listsAssembly;

    private DieselCommand(Streams streams) {
        this.streams = streams;
    }

    static int run(List<String> arguments, Streams streams) throws IOException {
        if (arguments.contains("--help") || arguments.contains("-h")) {
            streams.print(HELP);
            return ExitStatus.DONE;
        }
        try {
            var command = new DieselCommand(streams);
            return command.compile(command.parse(new ArrayDeque<>(arguments)));
        } catch (Refusal refusal) {
            streams.print(refusal.getMessage() + "\n");
            return ExitStatus.BAD_INPUT;
        }
    }

    private Path parse(Deque<String> words) {
        while (!words.isEmpty()) {
            String word = words.pop();
            switch (word) {
                case "-b" -> links = false;
                case "-x" -> listsAssembly = true;
                case "-e" -> {}
                case "-o" -> executable = new Output(Path.of(valueOf(word, words)));
                case "-O0", "-O1", "-O2" -> options.level(Level.valueOf(word.substring(1)));
                case "--passes=fold-all" -> folding = ConstantFolding.ALL;
                default -> parseOther(word, words);
            }
        }
        if (settings.contains(Setting.NO_FOLDING)) options.level(Level.O0);
        if (source == null) throw new Refusal("No source file.");
        return source;
    }

    private void parseOther(String word, Deque<String> words) {
        if (word.startsWith("-I")) options.preprocessor().includeDirectory(Path.of(valueOf(word, words)));
        else if (word.startsWith("-D")) options.preprocessor().define(valueOf(word, words));
        else if (word.startsWith("-U")) options.preprocessor().undefine(valueOf(word, words));
        else if (source == null && (word.equals("-") || !word.startsWith("-"))) source = Path.of(word);
        else settings.add(Setting.ofFlag(word).orElseThrow(() -> new Refusal("Illegal argument " + word)));
    }

    /// What follows a flag's letter, or else the next word.
    private static String valueOf(String flag, Deque<String> words) {
        if (flag.length() > 2) return flag.substring(2);
        if (words.isEmpty()) throw new Refusal("Missing argument for " + flag);
        return words.pop();
    }

    private int compile(Path path) throws IOException {
        boolean assembles = !settings.contains(Setting.NO_QUADS) && !settings.contains(Setting.NO_ASSEMBLY);
        if (assembles) protect(List.of(path));
        SourceFile file = Inputs.read(path, streams);
        int errors = list(file);
        if (errors > 0 || !assembles) return errors;
        Compilation compilation = new Whet(options, streams.err()::print).open(file, Language.DIESEL);
        String assembly = compilation.assembly();
        protect(Inputs.headersOf(compilation));
        assemble(assembly);
        return ExitStatus.DONE;
    }

    private void protect(List<Path> inputs) throws IOException {
        ASSEMBLY.checkIsNoneOf(inputs);
        if (links) executable.checkIsNoneOf(inputs);
    }

    /// The listing is flushed before each error, so that the two interleave as the course's traces do.
    private int list(SourceFile file) throws IOException {
        var out = new PrintWriter(streams.out(), false, StandardCharsets.UTF_8);
        var whet = new Whet(options, message -> {
            out.flush();
            streams.err().print(message);
        });
        int errors = whet.listDiesel(file, settings, folding, out::print);
        if (out.checkError()) throw new IOException("cannot write to standard output");
        return errors;
    }

    private void assemble(String assembly) throws IOException {
        if (listsAssembly) streams.print(numbered(assembly));
        byte[] bytes = assembly.getBytes(StandardCharsets.UTF_8);
        try (var scratch = new Scratch()) {
            ASSEMBLY.write(bytes, streams, scratch);
            if (!links) return;
            Toolchain toolchain = Toolchain.require();
            Path object = scratch.file("d.o");
            toolchain.assemble(scratch.file("d.s", bytes), object, streams.err());
            List<String> inputs = Toolchain.linkerInput(object);
            executable.writeWith(file -> toolchain.link(inputs, file, streams.err()), streams, scratch);
        }
    }

    private static String numbered(String text) {
        var listing = new StringBuilder();
        int number = 0;
        for (String line : text.lines().toList()) {
            listing.append(String.format(Locale.ROOT, "%5d  %s\n", ++number, line));
        }
        return listing.toString();
    }
}
