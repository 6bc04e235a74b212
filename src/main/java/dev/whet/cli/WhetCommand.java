package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Whet;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/// The commands that picocli parses.
@Command(
        name = "whet",
        description = "An optimizing compiler that shows its work.",
        version = WhetCommand.VERSION,
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT,
        footer = {"", "Example:", "  whet run examples/hello.c"})
final class WhetCommand {
    static final String VERSION = "whet " + Whet.VERSION;

    /// Puts `cc` in the list of commands. [Main] runs it before picocli is loaded.
    @Command(name = "cc", description = "Compile and link, with gcc's command line.")
    private static final class CcListing {}

    /// The same for `diesel`.
    @Command(name = "diesel", description = "Compile DIESEL, with its course's command line and traces.")
    private static final class DieselListing {}

    /// The same for `nearly-cc`.
    @Command(name = "nearly-cc", description = "Print assembly for C, with the options of the course's nearly_cc.")
    private static final class NearlyCcListing {}

    private WhetCommand() {}

    static CommandLine commandLine(Streams streams) {
        return new CommandLine(new WhetCommand())
                .addSubcommand(new RunCommand(streams))
                .addSubcommand(new CcListing())
                .addSubcommand(new OptCommand(streams))
                .addSubcommand(new AnalyzeCommand(streams))
                .addSubcommand(new CompareCommand(streams))
                .addSubcommand(new ExploreCommand(streams))
                .addSubcommand(new StagesCommand(streams))
                .addSubcommand(new ProveCommand(streams))
                .addSubcommand(new PluginCommand(streams))
                .addSubcommand(new DieselListing())
                .addSubcommand(new NearlyCcListing())
                .addSubcommand(new C2irCommand(streams))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setOut(new PrintWriter(streams.out(), true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(streams.err(), true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((failure, _) -> explain(failure))
                .setExecutionExceptionHandler((failure, _, _) -> ExitStatus.report(failure, streams.err()));
    }

    static int run(List<String> arguments, Streams streams) throws IOException {
        CommandLine commandLine = commandLine(streams);
        if (arguments.isEmpty()) {
            commandLine.usage(commandLine.getErr());
            return ExitStatus.BAD_USAGE;
        }
        int status = commandLine.execute(arguments.toArray(new String[0]));
        if (commandLine.getOut().checkError()) throw new IOException("cannot write to standard output");
        return status;
    }

    private static int explain(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        command.getErr().println("whet: error: " + describe(failure));
        command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitStatus.BAD_USAGE;
    }

    private static @Nullable String describe(ParameterException failure) {
        if (!(failure instanceof UnmatchedArgumentException unmatched)) return failure.getMessage();
        CommandLine command = failure.getCommandLine();
        String word = unmatched.getUnmatched().getFirst();
        if (word.startsWith("-")) {
            List<String> options =
                    List.copyOf(command.getCommandSpec().optionsMap().keySet());
            return UsageException.unknown("option", word.split("=", -1)[0], options)
                    .getMessage();
        }
        if (command.getSubcommands().isEmpty()) return "unexpected argument '" + word + "'";
        return UsageException.unknown(
                        "command", word, List.copyOf(command.getSubcommands().keySet()))
                .getMessage();
    }
}
