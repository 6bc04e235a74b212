package dev.whet.cli;

import java.io.IOException;
import java.util.List;

/// The `whet` command.
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var streams = new Streams(System.in, new StandardOutput(), System.err);
        System.exit(run(List.of(arguments), streams));
    }

    /// Runs one command, and returns its exit status.
    static int run(List<String> arguments, Streams streams) {
        try {
            return dispatch(arguments, streams);
        } catch (IOException | RuntimeException | Error failure) {
            return ExitStatus.report(failure, streams.err());
        }
    }

    /// The commands with grammars of their own, and a plain `run`, do not load picocli.
    private static int dispatch(List<String> arguments, Streams streams) throws IOException {
        if (arguments.isEmpty()) return WhetCommand.run(arguments, streams);
        String command = arguments.getFirst();
        List<String> rest = arguments.subList(1, arguments.size());
        if (command.equals("cc")) return CcCommand.run(rest, streams);
        for (String argument : arguments) Words.requireUtf8(argument);
        return switch (command) {
            case "diesel" -> DieselCommand.run(rest, streams);
            case "nearly-cc" -> NearlyCcCommand.run(rest, streams);
            case "help" -> dispatch(rest.isEmpty() ? List.of("--help") : List.of(rest.getFirst(), "--help"), streams);
            default ->
                RunCommand.hasNoOptions(arguments)
                        ? RunCommand.run(arguments, streams)
                        : WhetCommand.run(arguments, streams);
        };
    }
}
