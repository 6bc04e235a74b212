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
            if (!arguments.isEmpty() && arguments.getFirst().equals("cc")) {
                return CcCommand.run(arguments.subList(1, arguments.size()), streams);
            }
            for (String argument : arguments) Words.requireUtf8(argument);
            if (!arguments.isEmpty() && arguments.getFirst().equals("diesel")) {
                return DieselCommand.run(arguments.subList(1, arguments.size()), streams);
            }
            if (!arguments.isEmpty() && arguments.getFirst().equals("nearly-cc")) {
                return NearlyCcCommand.run(arguments.subList(1, arguments.size()), streams);
            }
            if (RunCommand.hasNoOptions(arguments)) return RunCommand.run(arguments, streams);
            return WhetCommand.run(arguments, streams);
        } catch (IOException | RuntimeException | Error failure) {
            return ExitStatus.report(failure, streams.err());
        }
    }
}
