package dev.whet.jit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// Adds to the file in which `perf` looks for the names of this process's generated code.
final class PerfMap {
    private final StringBuilder lines = new StringBuilder();

    void add(long address, long size, String name) {
        lines.append(Long.toHexString(address)).append(' ').append(Long.toHexString(size));
        lines.append(' ').append(name.replace('\n', ' ')).append('\n');
    }

    void write() {
        Path file = Path.of("/tmp/perf-" + ProcessHandle.current().pid() + ".map");
        try {
            synchronized (PerfMap.class) {
                Files.writeString(
                        file, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND, LinkOption.NOFOLLOW_LINKS);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot write " + file, failure);
        }
    }
}
