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

    /// Takes one argument, the folder of examples.
    public static void main(String[] arguments) throws IOException {
        var streams = new Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        try (Stream<Path> files = Files.list(Path.of(arguments[0]));
                var scratch = new Scratch()) {
            for (Path example : files.filter(file -> file.toString().endsWith(".c"))
                    .sorted()
                    .toList()) {
                String name = example.toString();
                Main.run(
                        List.of(
                                "cc",
                                "-O0",
                                "-c",
                                name,
                                "-o",
                                scratch.file("example.o").toString()),
                        streams);
                Main.run(List.of("cc", "-O2", "-S", name, "-o", "-"), streams);
                Main.run(List.of("opt", "-O2", name), streams);
                Main.run(List.of("run", name), streams);
                Main.run(List.of("run", "--interpret", name), streams);
            }
        }
    }
}
