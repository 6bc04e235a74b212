package dev.whet.cli;

import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.CountedRun;
import dev.whet.pipeline.Options;
import dev.whet.report.Behaviour;
import dev.whet.target.x64.cpu.Processor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
        showEndOfOptionsDelimiterInUsageHelp = true,
        footer = {"", "Example:", "  whet run examples/calculator.c -- 40+2"})
final class RunCommand implements Callable<Integer> {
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

    /// Whether the words are `run FILE` or `run FILE -- ARG...`. Loading picocli takes longer than running those.
    static boolean hasNoOptions(List<String> words) {
        return words.size() >= 2
                && words.getFirst().equals("run")
                && !words.get(1).startsWith("-")
                && (words.size() == 2 || words.get(2).equals("--"));
    }

    /// Runs a command that [#hasNoOptions].
    static int run(List<String> words, Streams streams) throws IOException {
        var command = new RunCommand(streams);
        command.source.setFile(Path.of(words.get(1)));
        if (words.size() > 2) command.arguments.addAll(words.subList(3, words.size()));
        return command.call();
    }

    @Override
    public Integer call() throws IOException {
        Options options = source.toOptions();
        String obstacle = interpret ? null : Trials.obstacleToNativeCode();
        if (obstacle != null) streams.err().println("whet: note: interpreting, because " + obstacle);
        boolean natively = !interpret && obstacle == null;
        options.processor(natively ? source.pipeline().processor("native").inProcess() : Processor.BASELINE);
        if (source.verifies()) return verify(options, natively);
        return natively ? runNatively(options) : interpret(source.open(options, streams));
    }

    private int runNatively(Options options) throws IOException {
        try (var scratch = new Scratch()) {
            CcRequest request = source.toRequest(options, streams);
            Path program = scratch.file(Inputs.withExtension(source.file(), ""));
            request.output = program;
            int status = CcCommand.run(request, streams, scratch);
            if (status != ExitStatus.DONE) return status;
            ProcessBuilder command = ChildProgram.command(commandLine(program.toAbsolutePath()));
            return scratch.start(command.inheritIO()).onExit().join().exitValue();
        }
    }

    /// The runs are out of sight. If they agree, the optimized one is shown.
    private int verify(Options options, boolean natively) throws IOException {
        source.open(options, streams).assembly(); // For the warnings and remarks.
        try (var trials = new Trials(arguments, streams)) {
            Behaviour behaviour = natively
                    ? trials.verifyNatively(source.toRequest(options, streams), source.limit())
                    : trials.verifyInterpreted(source, options);
            return behaviour.replay(streams.out(), streams.err());
        }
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
}
