package dev.whet.cli;

import dev.whet.cli.CcRequest.Goal;
import dev.whet.link.Toolchain;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Whet;
import dev.whet.source.CompileException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// `whet cc`: compiles and links as gcc does. It goes on to the next file after an error, and then does not link.
final class CcCommand {
    static final String HELP = """
            Usage: whet cc [OPTION...] FILE...
            Compile and link, with gcc's command line. A FILE is C (.c, .i), DIESEL (.d), Whet IR (.wir),
            assembly (.s), something for the linker (.o, .a, .so), or - for standard input.

              -E  -S  -c         Stop after preprocessing, with assembly, or with an object.
              -fsyntax-only      Only report errors.
              -o FILE            Write to FILE; - is standard output.
              -O0  -O1  -O2      How hard to optimize (default -O0). -O3 and -Os mean -O2.
              -std=NAME  -ansi   c89, c99, c11, c17, or gnu89 to gnu17 (the default).
              -D NAME[=VALUE]  -U NAME  -I DIR  -iquote DIR  -isystem DIR  -include FILE  -nostdinc  -P
              -M  -MM  -MD  -MMD  -MF FILE  -MT TARGET  -MQ TARGET  -MP
              -fwrapv  -fno-strict-aliasing  -fPIC  -fvisibility=hidden  -w  -Werror  -x LANGUAGE  @FILE
              -L DIR  -l NAME  -Wl,OPTION  -Xlinker OPTION  -shared  -static  -pthread  -rdynamic  -no-pie  -s
              --remarks          Say what was and was not optimized, and why.
              --stats            Time each stage.
              --threads=N        Compile N functions at once (default: one for each processor).

            Flags that only tune, such as -Wall, -g, -march= and -funroll-loops, are accepted and have no effect.
            """;

    private final CcRequest request;
    private final Streams streams;
    private final Host host;
    private final Whet whet;
    private final List<String> linkerArguments = new ArrayList<>();

    private CcCommand(CcRequest request, Streams streams, Host host) {
        this.request = request;
        this.streams = streams;
        this.host = host;
        this.whet = new Whet(request.options, streams.err()::print);
    }

    static int run(List<String> arguments, Streams streams) throws IOException {
        try (var local = new Scratch()) {
            return run(CcParser.parse(arguments), streams, local);
        }
    }

    static int run(CcRequest request, Streams streams, Host host) throws IOException {
        if (request.answer != null) {
            streams.print(request.answer);
            return ExitStatus.DONE;
        }
        request.options.preprocessor().workingDirectory(host.directory());
        return new CcCommand(request, streams, host).build();
    }

    private int build() throws IOException {
        checkOutput();
        int status = ExitStatus.DONE;
        for (CcRequest.Item item : request.items) {
            try {
                switch (item) {
                    case CcRequest.Source source -> compile(source);
                    case CcRequest.Assembly assembly -> assemble(assembly.path());
                    case CcRequest.LinkerFile file -> passToLinker(file.path());
                    case CcRequest.LinkerOption option -> linkerArguments.add(option.text());
                }
            } catch (CompileException | IOException failure) {
                status = ExitStatus.report(failure, streams.err());
            }
        }
        if (status == ExitStatus.DONE && request.goal == Goal.PROGRAM) {
            Toolchain toolchain = host.toolchain();
            output(Path.of("a.out"))
                    .writeWith(file -> toolchain.link(linkerArguments, file, streams.err()), streams, host);
        }
        return status;
    }

    private void checkOutput() throws IOException {
        if (request.output == null) return;
        new Output(request.output).checkIsNoneOf(request.inputs, host.directory());
        int translated = 0;
        for (CcRequest.Item item : request.items) {
            if (item instanceof CcRequest.Source || item instanceof CcRequest.Assembly) translated++;
        }
        if (translated > 1 && request.goal != Goal.PROGRAM) {
            throw new UsageException("'-o' names one file, but -c, -S and -E make one for each input");
        }
    }

    private void compile(CcRequest.Source source) throws IOException {
        Path path = source.path();
        Compilation compilation = whet.open(Inputs.read(path, host.directory(), streams), source.language());
        byte[] result = switch (request.goal) {
            case DEPENDENCIES, PREPROCESSED -> compilation.preprocessed(request.lineMarkers);
            case ASSEMBLY -> compilation.assembly().getBytes(StandardCharsets.UTF_8);
            case DIAGNOSTICS, OBJECT, PROGRAM -> compilation.object();
        };
        if (request.makeRule.alongside || request.goal == Goal.DEPENDENCIES) writeMakeRule(path, compilation);
        switch (request.goal) {
            case DEPENDENCIES, DIAGNOSTICS -> {}
            case PREPROCESSED -> output(Output.STANDARD.path()).write(result, streams, host);
            case ASSEMBLY -> outputFor(path, ".s").write(result, streams, host);
            case OBJECT -> outputFor(path, ".o").write(result, streams, host);
            case PROGRAM -> passToLinker(Files.write(host.file(Inputs.withExtension(path, ".o")), result));
        }
    }

    private void writeMakeRule(Path source, Compilation compilation) throws IOException {
        MakeRule rule = request.makeRule;
        boolean onlyRule = request.goal == Goal.DEPENDENCIES;
        Path object = Path.of(Inputs.withExtension(source, ".o"));
        Path target = onlyRule || request.output == null ? object : request.output;
        Output output;
        if (rule.file != null) output = new Output(rule.file);
        else if (onlyRule) output = output(Output.STANDARD.path());
        else output = new Output(target.resolveSibling(Inputs.withExtension(target, ".d")));
        output.checkIsNoneOf(request.inputs, host.directory());
        output.write(rule.text(target, source, compilation.includedFiles(rule.systemHeaders)), streams, host);
    }

    private void assemble(Path path) throws IOException {
        if (request.goal.compareTo(Goal.OBJECT) < 0) {
            warnUnused(path);
            return;
        }
        Toolchain toolchain = host.toolchain();
        Path text = Inputs.isStandardInput(path)
                ? Files.write(host.file("stdin.s"), streams.in().readAllBytes())
                : path;
        if (request.goal == Goal.OBJECT) {
            outputFor(path, ".o").writeWith(file -> toolchain.assemble(text, file, streams.err()), streams, host);
        } else {
            Path object = host.file(Inputs.withExtension(path, ".o"));
            toolchain.assemble(text, object, streams.err());
            linkerArguments.addAll(Toolchain.linkerInput(object));
        }
    }

    private void passToLinker(Path file) throws IOException {
        if (!Files.exists(host.directory().resolve(file)))
            throw ExitStatus.cannot("read", file, new NoSuchFileException(file.toString()));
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
        var output = new Output(request.output == null ? fallback : request.output);
        output.checkIsNoneOf(request.inputs, host.directory());
        return output;
    }
}
