package dev.whet.cli;

import dev.whet.link.Toolchain;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.CountedRun;
import dev.whet.target.x64.isa.Processor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `whet run`.
@Command(
        name = "run",
        description = {
            "Compile a program (by default at -O2) and run it.",
            "The standard streams and the exit status are the program's."
        },
        showEndOfOptionsDelimiterInUsageHelp = true)
final class RunCommand implements Callable<Integer> {
    /// Where the launcher keeps the user's `LC_ALL`, which it replaces so that Java reads file names as UTF-8.
    private static final String SAVED_LOCALE = "WHET_SAVED_LC_ALL";

    private final Streams streams;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Option(names = "--interpret", description = "Run the IR in the interpreter, with no linker and no machine code.")
    private boolean interpret;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The program's arguments.")
    private final List<String> arguments = new ArrayList<>();

    RunCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        if (interpret) return interpret(open(Processor.BASELINE));
        if (!Toolchain.hostRunsNativeCode()) return interpretInstead("this is not x86-64 Linux");
        Optional<Toolchain> toolchain = Toolchain.find();
        if (toolchain.isEmpty()) return interpretInstead("there is no 'cc' on the PATH to link with");
        return runNatively(open(source.pipeline().processor("native")).object(), toolchain.get());
    }

    private Compilation open(Processor processor) throws IOException {
        return source.open(source.toOptions().processor(processor), streams);
    }

    private int runNatively(byte[] object, Toolchain toolchain) throws IOException {
        try (var scratch = new Scratch()) {
            Path objectFile = Files.write(scratch.file(Inputs.withExtension(source.file(), ".o")), object);
            Path program = scratch.file(Inputs.withExtension(source.file(), ""));
            var linkerArguments = new ArrayList<>(Toolchain.linkerInput(objectFile));
            linkerArguments.add("-lm");
            toolchain.link(linkerArguments, program, streams.err());

            var command = new ProcessBuilder(commandLine(program.toAbsolutePath())).inheritIO();
            restoreLocale(command.environment());
            return scratch.start(command).onExit().join().exitValue();
        }
    }

    private int interpretInstead(String reason) throws IOException {
        streams.err().println("whet: note: interpreting, because " + reason);
        return interpret(open(Processor.BASELINE));
    }

    private int interpret(Compilation compilation) {
        if (!source.language().isTeaching()) return compilation.interpret(commandLine(source.file()));
        CountedRun run = compilation.count(streams.in(), streams.out(), Long.MAX_VALUE);
        if (run.error().isEmpty()) return ExitStatus.DONE;
        streams.err().println(run.place() + ": error: " + run.error());
        return ExitStatus.BAD_INPUT;
    }

    private List<String> commandLine(Path program) {
        var words = new ArrayList<>(arguments);
        words.addFirst(program.toString());
        return words;
    }

    private static void restoreLocale(Map<String, String> environment) {
        String saved = environment.remove(SAVED_LOCALE);
        if (saved == null) return;
        if (saved.isEmpty()) environment.remove("LC_ALL");
        else environment.put("LC_ALL", saved);
    }
}
