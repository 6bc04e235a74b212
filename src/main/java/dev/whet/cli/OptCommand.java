package dev.whet.cli;

import dev.whet.ir.Function;
import dev.whet.ir.text.IrPrinter;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.OptLimit;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.StepCounter;
import dev.whet.pipeline.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `whet opt`.
@Command(
        name = "opt",
        description = {
            "Print a program after optimizing it, or as any stage leaves it.",
            "MIL and Mini C give MIL, three-address code gives itself, and the rest give Whet IR.",
            "With neither -O nor --passes, nothing is optimized."
        },
        footer = {"", "Example:", "  whet opt examples/primes.c -O2 --remarks"})
final class OptCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Option(
            names = "--target",
            paramLabel = "STAGE",
            description = "Stop after this stage and print what it made; 'whet stages' lists them.")
    private @Nullable String target;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The arguments that --verify runs the program with.")
    private final List<String> arguments = new ArrayList<>();

    @Option(names = "--blocks", description = "Put a heading BBn over each basic block of MIL or three-address code.")
    private boolean blocks;

    @Option(
            names = "--color",
            paramLabel = "WHEN",
            description = "Show instrumentation in blue and changes in red: auto, always or never.")
    private Colour colour = Colour.AUTO;

    @Option(names = "-o", paramLabel = "OUTPUT", description = "Write to this file.")
    private Path outputPath = Output.STANDARD.path();

    OptCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        if (!arguments.isEmpty() && !source.verifies()) {
            throw new UsageException(
                    "give one file; '" + arguments.getFirst() + "' could only be an argument for --verify");
        }
        Options options = source.toOptions();
        source.pipeline().announceLevel(options);
        if (!source.pipeline().isChosen()) options.passes(List.of());
        var output = new Output(outputPath);
        output.checkIsNoneOf(List.of(source.file()));
        output.checkIsNoneOf(source.pipeline().extensionFiles());
        Compilation compilation = source.open(options, streams);
        String text;
        if (blocks || (target == null && source.language().isTeaching())) {
            if (target != null) throw new UsageException("give either --blocks or --target, not both");
            text = compilation.source(blocks, colour.isOn(output.equals(Output.STANDARD)));
        } else {
            text = target == null ? IrPrinter.print(compilation.optimized()) : compilation.dump(target);
        }
        output.checkIsNoneOf(Inputs.headersOf(compilation));
        StepCounter steps = options.steps();
        if (steps != null) streams.err().print(steps.summary());
        if (source.verifies()) verify(options);
        try (var scratch = new Scratch()) {
            output.write(text.getBytes(StandardCharsets.UTF_8), streams, scratch);
        }
        return ExitStatus.DONE;
    }

    private void verify(Options options) throws IOException {
        Streams quiet = streams.withErrorsTo(OutputStream.nullOutputStream());
        boolean teaching = source.language().isTeaching();
        if (!teaching
                && !(source.open(options, quiet).optimized().find("main") instanceof Function main
                        && main.isDefined())) {
            options.steps(new StepCounter(Objects.requireNonNullElse(source.limit(), OptLimit.EVERYTHING)));
            source.open(options, quiet).assembly();
            streams.err().println("whet: note: the IR and the allocation are sound; there is no 'main' to run");
            return;
        }
        CcRequest request = source.toRequest(options, streams);
        request.allowsWholeProgram = false; // What is printed is optimized as one file among others.
        try (var trials = new Trials(arguments, streams)) {
            if (teaching || Trials.obstacleToNativeCode() != null) trials.verifyInterpreted(source, options);
            else trials.verifyNatively(request, source.limit());
        }
    }
}
