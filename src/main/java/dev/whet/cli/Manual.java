package dev.whet.cli;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;

/// Prints the man page or the shell completions for the archive. Both come from the commands themselves.
public final class Manual {
    private Manual() {}

    /// Takes one argument, `man` or `completions`.
    public static void main(String[] arguments) {
        CommandLine whet = WhetCommand.commandLine(new Streams(System.in, System.out, System.err));
        System.out.print(arguments[0].equals("man") ? page(whet) : AutoComplete.bash("whet", whet));
    }

    private static String page(CommandLine whet) {
        var page = new StringBuilder("""
                .TH WHET 1 "" "%s"
                .SH NAME
                whet \\- an optimizing compiler that shows its work
                .SH SYNOPSIS
                """.formatted(WhetCommand.VERSION));
        page.append(helpOf("--help"));
        for (String command : whet.getSubcommands().keySet()) {
            page.append(".SH \"WHET ").append(command.toUpperCase(Locale.ROOT)).append("\"\n");
            page.append(helpOf(command, "--help"));
        }
        return page.append("""
                .SH EXIT STATUS
                0 when done, 1 if the input is wrong, 2 if the command line is, and 70 for a fault in Whet.
                .SH SEE ALSO
                The manual, in the folder docs beside the launcher.
                """).toString();
    }

    /// What a command prints, as roff that shows it unchanged.
    private static String helpOf(String... command) {
        var printed = new ByteArrayOutputStream();
        if (Main.run(List.of(command), new Streams(InputStream.nullInputStream(), printed, System.err)) != 0) {
            throw new IllegalStateException("whet " + String.join(" ", command) + " failed");
        }
        var roff = new StringBuilder(".nf\n");
        for (String line : printed.toString(StandardCharsets.UTF_8).lines().toList()) {
            roff.append("\\&")
                    .append(line.replace("\\", "\\e").replace("-", "\\-"))
                    .append('\n');
        }
        return roff.append(".fi\n").toString();
    }
}
