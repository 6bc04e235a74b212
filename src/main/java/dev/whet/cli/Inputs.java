package dev.whet.cli;

import dev.whet.pipeline.Compilation;
import dev.whet.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// Reads the files that a command line names.
final class Inputs {
    private static final int MAX_SIZE = 1 << 30;

    /// A pipe or a device may never end, and its length is learned only by holding all of it.
    private static final int MAX_STREAM_SIZE = 1 << 28;

    /// There are too many of these to compare each with each output.
    private static final String SYSTEM_HEADERS = "/usr/include/";

    private Inputs() {}

    static boolean isStandardInput(Path path) {
        return path.toString().equals("-");
    }

    static SourceFile read(Path path, Streams streams) throws IOException {
        return read(path, Path.of(""), streams);
    }

    /// @param directory what a relative path starts from
    static SourceFile read(Path path, Path directory, Streams streams) throws IOException {
        if (isStandardInput(path)) return new SourceFile("<stdin>", readStream(streams.in()));
        return readFile(path, directory);
    }

    static SourceFile readFile(Path path, Path directory) throws IOException {
        try {
            Path file = directory.resolve(path);
            if (Files.size(file) > MAX_SIZE) throw new IOException("it is larger than 1 GiB");
            if (Files.isRegularFile(file)) return new SourceFile(path.toString(), Files.readAllBytes(file));
            try (InputStream in = Files.newInputStream(file)) {
                return new SourceFile(path.toString(), readStream(in));
            }
        } catch (IOException failure) {
            throw ExitStatus.cannot("read", path, failure);
        }
    }

    private static byte[] readStream(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_STREAM_SIZE);
        if (bytes.length == MAX_STREAM_SIZE)
            throw new IOException("input from a pipe or a device must be below 256 MiB");
        return bytes;
    }

    /// The user's files that a finished compilation has included, even through `-isystem`.
    static List<Path> headersOf(Compilation compilation) {
        List<Path> headers = new ArrayList<>();
        for (String name : compilation.includedFiles(true)) {
            if (!name.startsWith(SYSTEM_HEADERS)) headers.add(Path.of(name));
        }
        return headers;
    }

    /// The file's name with no folder, and with `extension` in place of its own.
    static String withExtension(Path path, String extension) {
        String name = String.valueOf(path.getFileName());
        int dot = name.lastIndexOf('.');
        return (dot > 0 ? name.substring(0, dot) : name) + extension;
    }
}
