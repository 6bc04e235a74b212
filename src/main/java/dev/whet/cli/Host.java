package dev.whet.cli;

import dev.whet.link.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/// The process that a command works for. In the compile server that is not the one that the command runs in, so
/// `whet cc` reaches files and tools only through this.
interface Host {
    /// What relative paths start from.
    Path directory();

    Map<String, String> environment();

    /// A place for a temporary file. Its name ends with `name`, which the linker's messages will show.
    Path file(String name) throws IOException;

    /// A temporary file that holds `contents`.
    default Path file(String name, byte[] contents) throws IOException {
        Path file = file(name);
        try {
            return Files.write(file, contents);
        } catch (IOException failure) {
            throw ExitStatus.cannot("write the temporary file", file, failure);
        }
    }

    /// Has `tool` make the file at `path`, which appears whole or not at all.
    void writeFile(Path path, Output.Tool tool) throws IOException;

    /// Has `tool` write to `path` itself. If it does not finish, what was there before is put back.
    void writeInPlace(Path path, Output.Tool tool) throws IOException;

    /// The linker and assembler. They may run only after the command has ended, so it must not read what they make.
    Toolchain toolchain();
}
