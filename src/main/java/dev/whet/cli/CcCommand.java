package dev.whet.cli;

import static java.util.Objects.requireNonNull;

import dev.whet.cli.CcRequest.Goal;
import dev.whet.lang.c.preprocess.PrecompiledHeader;
import dev.whet.link.Toolchain;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.OptLimit;
import dev.whet.pipeline.ProgramObject;
import dev.whet.pipeline.StepCounter;
import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Whet;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// `whet cc`: compiles and links as gcc does. It goes on to the next file after an error, and then does not link.
final class CcCommand {
    static final String HELP = """
            Usage: whet cc [OPTION...] FILE...
            Compile and link, with gcc's command line. A FILE is C (.c, .i), DIESEL (.d), Whet IR (.wir),
            assembly (.s, .S), something for the linker (.o, .a, .so), or - for standard input.

              -E  -S  -c         Stop after preprocessing, with assembly, or with an object.
              -fsyntax-only      Only report errors.
              -o FILE            Write to FILE; - is standard output.
              -O0 to -O3         How hard to optimize (default -O0). -Os means -O2.
              -std=NAME  -ansi   c89 to c23, or gnu89 to gnu23 (default gnu17).
              -D NAME[=VALUE]  -U NAME  -include FILE  -imacros FILE  -undef  -P  -C  -dM  -dD  -H  -Wp,OPTION
              -I DIR  -iquote DIR  -isystem DIR  -idirafter DIR  -nostdinc  --sysroot=DIR
              -M  -MM  -MD  -MMD  -MF FILE  -MT TARGET  -MQ TARGET  -MP  -MG
              -fwrapv  -fno-strict-aliasing  -funsigned-char  -fshort-enums  -fgnu89-inline  -ffreestanding
              -fno-builtin  -fno-inline  -fno-optimize-sibling-calls  -fno-tree-vectorize
              -fPIC  -fPIE  -fvisibility=hidden  -ffile-prefix-map=OLD=NEW
              -g  -fstack-protector[-strong|-all]  -fstack-clash-protection  -fcf-protection
              -fno-omit-frame-pointer  -mno-red-zone  -ffunction-sections  -fdata-sections  -fcommon
              -w  -Wall  -Wextra  -WNAME  -Wno-NAME  -Werror  -Werror=NAME  -Wno-error=NAME
              -x LANGUAGE  @FILE  -Wa,OPTION
              -L DIR  -l NAME  -Wl,OPTION  -Xlinker OPTION  -shared  -static  -pthread  -rdynamic  -no-pie  -s
              --version  -v  -dumpversion  -dumpmachine  -print-search-dirs  -print-file-name=NAME
              -fprofile-generate[=PATH]  -fprofile-use[=PATH]  -fno-whole-program
              --verify           Check each pass's IR and each allocation. With -- ARGUMENTS last, also run the
                                 program, and name the pass that changes what it does.
              --opt-limit=N      Stop optimizing after step N.
              --rules FILE       Apply the rewrite rules in FILE too.
              --plugin JAR       Let JAR change the stages.
              --remarks          Say what was and was not optimized, and why.
              --stats            Time each stage.
              --threads=N        Compile N functions at once (default: one for each processor).

            Flags that only tune, such as -mtune= and -funroll-loops, are accepted and have no effect.

            Example:
              whet cc -O2 examples/orbit.c -lm -o orbit
            """;

    /// More go in a file, as the system limits the length of a command.
    private static final int MAX_LINKER_ARGUMENTS = 2000;

    private final CcRequest request;
    private final Streams streams;
    private final Host host;
    private final Whet whet;
    private final List<String> linkerArguments = new ArrayList<>();

    /// The user's headers that have been read so far.
    private final Set<Path> headers = new HashSet<>();

    private CcCommand(CcRequest request, Streams streams, Host host) {
        this.request = request;
        this.streams = streams;
        this.host = host;
        this.whet = new Whet(request.options, streams.err()::print);
    }

    static int run(List<String> arguments, Streams streams) throws IOException {
        try (var local = new Scratch()) {
            return run(CcParser.parse(arguments, local.environment()), streams, local);
        }
    }

    static int run(CcRequest request, Streams streams, Host host) throws IOException {
        if (request.verbose) streams.err().print(CcQuestions.banner());
        for (String flag : request.flagsForCpp) {
            // CMake's test of a flag looks for these words.
            streams.err().println("whet: warning: command-line option '" + flag + "' is valid for C++ but not for C");
        }
        if (request.answer != null) {
            streams.print(request.answer);
            return ExitStatus.DONE;
        }
        if (request.tracesHeaders) request.options.preprocessor().traceHeaders(streams.err()::print);
        request.options.preprocessor().workingDirectory(host.directory());
        if (request.trialArguments != null) {
            try (var trials = new Trials(request.trialArguments, streams)) {
                trials.verifyNatively(request, request.limit);
            }
        }
        StepCounter steps = request.limit == null && !request.verifies
                ? null
                : new StepCounter(Objects.requireNonNullElse(request.limit, OptLimit.EVERYTHING));
        if (steps != null) request.options.steps(steps);
        int status = build(request, streams, host);
        if (steps != null && request.limit != null) streams.err().print(steps.summary());
        return status;
    }

    /// Builds as a whole program if it can. Whatever goes wrong with that is left for separate compilation to report.
    static int build(CcRequest request, Streams streams, Host host) throws IOException {
        if (request.isWholeProgram()) {
            var messages = new ByteArrayOutputStream();
            try {
                new CcCommand(request, streams.withErrorsTo(messages), host).buildWholeProgram();
                messages.writeTo(streams.err());
                return ExitStatus.DONE;
            } catch (CompileException | IOException _) {
                StepCounter steps = request.options.steps();
                if (steps != null) steps.restart();
            }
        }
        return new CcCommand(request, streams, host).build();
    }

    private void buildWholeProgram() throws IOException {
        checkOutput();
        List<SourceFile> files = new ArrayList<>();
        for (Path path : request.inputs) files.add(read(path));
        Compilation compilation = whet.open(files.getFirst(), Language.C);
        ProgramObject program = compilation.wholeProgram(files.subList(1, files.size()));
        headers.addAll(Inputs.headersOf(compilation));
        passToLinker(temporary(request.inputs.getFirst(), ".o", program.object()));
        for (String name : program.imports()) linkerArguments.addAll(List.of("-Xlinker", "--require-defined=" + name));
        linkerArguments.addAll(request.linkerOptions());
        link();
    }

    private int build() throws IOException {
        if (request.questionForLinker != null) {
            toolchain().ask(request.questionForLinker, request.linkerOptions(), streams.err());
            return ExitStatus.DONE;
        }
        checkOutput();
        int status = ExitStatus.DONE;
        for (CcRequest.Item item : request.items) {
            try {
                switch (item) {
                    case CcRequest.Source source -> compile(source.path(), source.language());
                    case CcRequest.Header header -> precompile(header.path());
                    case CcRequest.Assembly assembly -> assemble(assembly);
                    case CcRequest.LinkerFile file -> passToLinker(file.path());
                    case CcRequest.LinkerOption option -> linkerArguments.add(option.text());
                }
            } catch (CompileException | IOException failure) {
                status = ExitStatus.report(failure, streams.err());
            }
        }
        if (status == ExitStatus.DONE && request.links()) link();
        return status;
    }

    private void checkOutput() throws IOException {
        if (request.output == null) return;
        harmless(new Output(request.output));
        int translated = 0;
        for (CcRequest.Item item : request.items) {
            if (!(item instanceof CcRequest.LinkerFile || item instanceof CcRequest.LinkerOption)) translated++;
        }
        if (translated > 1 && request.goal != Goal.PROGRAM && request.goal != Goal.DIAGNOSTICS) {
            throw new UsageException("'-o' names one file, but -c, -S and -E make one for each input");
        }
    }

    private Compilation open(Path path, Language language) throws IOException {
        if (request.verbose) streams.err().print(CcQuestions.searchPath(request.options.preprocessor()));
        boolean preprocessed = request.allPreprocessed && language == Language.C;
        return whet.open(read(path), preprocessed ? Language.PREPROCESSED_C : language);
    }

    private SourceFile read(Path path) throws IOException {
        if (!request.texts.containsKey(path)) request.texts.put(path, Inputs.read(path, host.directory(), streams));
        return requireNonNull(request.texts.get(path));
    }

    private void compile(Path path, Language language) throws IOException {
        Compilation compilation = open(path, language);
        boolean asText = request.goal == Goal.ASSEMBLY || request.needsAssembler;
        byte[] result = switch (request.goal) {
            case DEPENDENCIES, PREPROCESSED -> compilation.preprocessed(false);
            case DIAGNOSTICS -> {
                compilation.check();
                yield new byte[0];
            }
            case ASSEMBLY, OBJECT, PROGRAM ->
                asText ? compilation.assembly().getBytes(StandardCharsets.UTF_8) : compilation.object();
        };
        if (language != Language.PREPROCESSED_C) noteHeaders(path, compilation);
        switch (request.goal) {
            case DEPENDENCIES, DIAGNOSTICS -> {}
            case PREPROCESSED -> output(Output.STANDARD.path()).write(result, streams, host);
            case ASSEMBLY -> outputFor(path, ".s").write(result, streams, host);
            case OBJECT, PROGRAM -> {
                if (asText) runAssembler(path, temporary(path, ".s", result));
                else if (request.goal == Goal.OBJECT) outputFor(path, ".o").write(result, streams, host);
                else passToLinker(temporary(path, ".o", result));
            }
        }
    }

    private void precompile(Path header) throws IOException {
        if (request.goal.compareTo(Goal.ASSEMBLY) < 0) {
            compile(header, Language.C);
            return;
        }
        Compilation compilation = open(header, Language.C);
        compilation.check();
        noteHeaders(header, compilation);
        byte[] standIn = PrecompiledHeader.standingFor(host.directory().resolve(header));
        output(Path.of(header + PrecompiledHeader.EXTENSION)).write(standIn, streams, host);
    }

    private void noteHeaders(Path source, Compilation compilation) throws IOException {
        headers.addAll(Inputs.headersOf(compilation));
        writeMakeRule(source, compilation);
    }

    private void writeMakeRule(Path source, Compilation compilation) throws IOException {
        MakeRule rule = request.makeRule;
        boolean onlyRule = request.goal == Goal.DEPENDENCIES;
        if (!onlyRule && !rule.alongside) return;
        Path object = Path.of(Inputs.withExtension(source, ".o"));
        Path result = request.output == null ? object : request.output;
        Path target = onlyRule || request.goal == Goal.PREPROCESSED || !rule.knowsOutput ? object : result;
        Output output;
        if (rule.file != null) output = new Output(rule.file);
        else if (!rule.alongside) output = output(Output.STANDARD.path());
        else output = new Output(result.resolveSibling(Inputs.withExtension(result, ".d")));
        byte[] text = rule.text(target, source, compilation.includedFiles(rule.systemHeaders));
        if (rule.appends) harmless(output).append(text, streams);
        else harmless(output).write(text, streams, host);
    }

    private void assemble(CcRequest.Assembly assembly) throws IOException {
        Path path = assembly.path();
        boolean wanted = request.goal.compareTo(Goal.OBJECT) >= 0;
        if (assembly.withDirectives()) {
            Compilation compilation = open(path, Language.C);
            byte[] text = compilation.preprocessed(true);
            noteHeaders(path, compilation);
            if (wanted) runAssembler(path, temporary(path, ".s", text));
            else if (request.goal == Goal.PREPROCESSED || request.goal == Goal.ASSEMBLY) {
                output(Output.STANDARD.path()).write(text, streams, host);
            }
        } else if (!wanted) {
            warnUnused(path);
        } else if (Inputs.isStandardInput(path)) {
            runAssembler(path, temporary(path, ".s", streams.in().readAllBytes()));
        } else {
            runAssembler(path, path);
        }
    }

    /// Assembles `text`, which the user knows as `input`.
    private void runAssembler(Path input, Path text) throws IOException {
        Toolchain toolchain = toolchain();
        List<String> options = new ArrayList<>(request.assemblerSearchPath);
        options.addAll(request.assemblerOptions);
        if (request.goal == Goal.OBJECT) {
            outputFor(input, ".o")
                    .writeWith(file -> toolchain.assemble(text, options, file, streams.err()), streams, host);
        } else {
            Path object = host.file(Inputs.withExtension(input, ".o"));
            toolchain.assemble(text, options, object, streams.err());
            linkerArguments.addAll(Toolchain.linkerInput(object));
        }
    }

    private void link() throws IOException {
        Toolchain toolchain = toolchain();
        if (request.verbose) linkerArguments.add("-v");
        List<String> arguments = linkerArguments.size() <= MAX_LINKER_ARGUMENTS
                ? linkerArguments
                : List.of("@"
                        + host.file(
                                "arguments", ResponseFiles.join(linkerArguments).getBytes(StandardCharsets.UTF_8)));
        output(Path.of("a.out")).writeInPlace(file -> toolchain.link(arguments, file, streams.err()), streams, host);
    }

    private Toolchain toolchain() {
        return host.toolchain().printingTo(streams.out());
    }

    private Path temporary(Path input, String extension, byte[] contents) throws IOException {
        return host.file(Inputs.withExtension(input, extension), contents);
    }

    private void passToLinker(Path file) throws IOException {
        if (!Files.exists(host.directory().resolve(file))) {
            throw ExitStatus.cannot("read", file, new NoSuchFileException(file.toString()));
        }
        if (request.goal == Goal.PROGRAM) linkerArguments.addAll(Toolchain.linkerInput(file));
        else warnUnused(file);
    }

    private void warnUnused(Path file) {
        streams.err().println("whet: warning: '" + file + "' is not used, because nothing is linked");
    }

    private Output outputFor(Path input, String extension) throws IOException {
        return output(Path.of(Inputs.withExtension(input, extension)));
    }

    private Output output(Path fallback) throws IOException {
        return harmless(new Output(request.output == null ? fallback : request.output));
    }

    /// Refuses an output that is one of the files that the command reads.
    private Output harmless(Output output) throws IOException {
        output.checkIsNoneOf(request.inputs, host.directory());
        output.checkIsNoneOf(request.accessories, host.directory());
        output.checkIsNoneOf(List.copyOf(headers), host.directory());
        return output;
    }
}
