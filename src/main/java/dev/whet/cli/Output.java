package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/// Where a result goes. A file appears whole or not at all; a device, a pipe or a link is written through.
///
/// @param path `-` stands for standard output
record Output(Path path) {
    static final Output STANDARD = new Output(Path.of("-"));

    /// Another program, which writes to the path that it is given.
    interface Tool {
        void writeTo(Path file) throws IOException;
    }

    void checkIsNoneOf(List<Path> inputs) throws IOException {
        checkIsNoneOf(inputs, Path.of(""));
    }

    /// Refuses to overwrite a file that the command reads.
    void checkIsNoneOf(List<Path> inputs, Path directory) throws IOException {
        Path file = directory.resolve(path);
        if (isStandard() || !Files.isRegularFile(file)) return;
        for (Path input : inputs) {
            Path source = input.equals(STANDARD.path) ? Path.of("/dev/stdin") : directory.resolve(input);
            if (Files.exists(source) && Files.isSameFile(source, file)) {
                throw new UsageException("the output '" + path + "' would overwrite the input '" + input + "'");
            }
        }
    }

    void write(byte[] contents, Streams streams, Host host) throws IOException {
        if (isStandard()) streams.out().write(contents);
        else writeFile(file -> Files.write(file, contents), host);
    }

    /// Adds to the file in one write, so that other processes may do the same at once. The server must not call this.
    void append(byte[] contents, Streams streams) throws IOException {
        if (isStandard()) {
            streams.out().write(contents);
            return;
        }
        // `Files.write` would cut the contents into several writes.
        try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            out.write(contents);
        } catch (IOException failure) {
            throw ExitStatus.cannot("write", path, failure);
        }
    }

    void writeWith(Tool tool, Streams streams, Host host) throws IOException {
        if (isStandard()) {
            Path file = host.file("output");
            tool.writeTo(file);
            Files.copy(file, streams.out());
        } else {
            writeFile(tool, host);
        }
    }

    /// For the linker, which records its output's name in that file and in others.
    void writeInPlace(Tool tool, Streams streams, Host host) throws IOException {
        if (isStandard()) writeWith(tool, streams, host);
        else host.writeInPlace(path, tool);
    }

    private void writeFile(Tool tool, Host host) throws IOException {
        try {
            host.writeFile(path, tool);
        } catch (IOException failure) {
            throw ExitStatus.cannot("write", path, failure);
        }
    }

    static boolean isWrittenThrough(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
    }

    private boolean isStandard() {
        return path.equals(STANDARD.path);
    }
}
