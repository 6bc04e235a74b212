package dev.whet.cli;

import dev.whet.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// Reads the files that a command line names.
final class Inputs {
    private static final long MAX_SIZE = 1 << 30;

    private Inputs() {}

    static boolean isStandardInput(Path path) {
        return path.toString().equals("-");
    }

    static SourceFile read(Path path, Streams streams) throws IOException {
        return read(path, Path.of(""), streams);
    }

    /// @param directory what a relative path starts from
    static SourceFile read(Path path, Path directory, Streams streams) throws IOException {
        if (isStandardInput(path)) return new SourceFile("<stdin>", streams.in().readAllBytes());
        try {
            Path file = directory.resolve(path);
            if (Files.size(file) > MAX_SIZE) throw new IOException("it is larger than 1 GiB");
            return new SourceFile(path.toString(), Files.readAllBytes(file));
        } catch (IOException failure) {
            throw ExitStatus.cannot("read", path, failure);
        }
    }

    /// The file's name with no folder, and with `extension` in place of its own.
    static String withExtension(Path path, String extension) {
        String name = String.valueOf(path.getFileName());
        int dot = name.lastIndexOf('.');
        return (dot > 0 ? name.substring(0, dot) : name) + extension;
    }
}
