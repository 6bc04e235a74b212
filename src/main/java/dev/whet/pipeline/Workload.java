package dev.whet.pipeline;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/// One way to run a program, which does the same each time.
public interface Workload {
    /// Its standard input, from the start.
    InputStream input();

    /// How many instructions an interpreter may run.
    long maxSteps();

    boolean runsNativeCode();

    /// An empty file for the program to write to.
    Path newFile() throws IOException;

    /// Links an object as a program, runs it out of sight, and gives what it has left in `file`.
    byte[] run(byte[] object, Path file) throws IOException;
}
