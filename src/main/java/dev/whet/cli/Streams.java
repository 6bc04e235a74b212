package dev.whet.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/// Where a command reads and writes. A program that `whet run` starts uses the process's own streams instead.
record Streams(InputStream in, OutputStream out, PrintStream err) {
    void print(String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    Streams withErrorsTo(OutputStream errors) {
        return new Streams(in, out, new PrintStream(errors, true, StandardCharsets.UTF_8));
    }
}
