package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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

    /// Refuses to overwrite a file that the command reads.
    void checkIsNoneOf(List<Path> inputs) throws IOException {
        if (isStandard() || !Files.isRegularFile(path)) return;
        for (Path input : inputs) {
            if (Files.exists(input) && Files.isSameFile(input, path)) {
                throw new UsageException("the output '" + path + "' would overwrite the input '" + input + "'");
            }
        }
    }

    void write(byte[] contents, Streams streams, Scratch scratch) throws IOException {
        if (isStandard()) streams.out().write(contents);
        else writeFile(file -> Files.write(file, contents), scratch);
    }

    void writeWith(Tool tool, Streams streams, Scratch scratch) throws IOException {
        if (isStandard()) {
            Path file = scratch.file("output");
            tool.writeTo(file);
            Files.copy(file, streams.out());
        } else {
            writeFile(tool, scratch);
        }
    }

    private void writeFile(Tool tool, Scratch scratch) throws IOException {
        try {
            if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                    && !Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                tool.writeTo(path);
            } else {
                Path draft = scratch.sibling(path);
                tool.writeTo(draft);
                Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException failure) {
            throw ExitStatus.cannot("write", path, failure);
        }
    }

    private boolean isStandard() {
        return path.equals(STANDARD.path);
    }
}
