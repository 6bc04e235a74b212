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
    private Training() {}

    /// Takes the folder of examples, and then larger C files, which are only compiled.
    public static void main(String[] arguments) throws IOException {
        for (String name : List.of(arguments).subList(1, arguments.length)) {
            compile(name);
        }
        try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
            for (String name : files.map(Path::toString).sorted().toList()) {
                if (!name.endsWith(".c") && !name.endsWith(".d")) continue;
                compile(name);
                run("opt", "-O2", name);
                run("run", name);
                run("run", "--interpret", name);
            }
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
