package dev.whet.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// The run that the launcher's start-up cache is recorded from: the usual commands, on each example.
public final class Training {
    private static final String MIL = """
            . _n
            : START
            = _n, 6
            * _n, _n, 7
            .> _n
            """;

    private Training() {}

    /// Takes one argument, the folder of examples.
    public static void main(String[] arguments) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
            for (String name : files.map(Path::toString).sorted().toList()) {
                if (!name.endsWith(".c") && !name.endsWith(".d")) continue;
                compile(name);
                run("opt", "-O2", name);
                run("run", name);
                run("run", "--interpret", name);
            }
        }
        try (var scratch = new Scratch()) {
            run("run", Files.writeString(scratch.file("example.mil"), MIL).toString());
        }
    }

    private static void compile(String name) throws IOException {
        try (var scratch = new Scratch()) {
            String object = scratch.file("example.o").toString();
            run("cc", "-O0", "-c", name, "-o", object);
            run("cc", "-O2", "-g", "-c", name, "-o", object);
            run("cc", "-O2", "-S", name, "-o", "-");
        }
    }

    private static void run(String... command) {
        Main.run(
                List.of(command),
                new Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err));
    }
}
