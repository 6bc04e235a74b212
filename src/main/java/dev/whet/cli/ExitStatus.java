package dev.whet.cli;

import static java.util.Objects.requireNonNull;

import dev.whet.pipeline.InternalFault;
import dev.whet.pipeline.UsageException;
import dev.whet.source.CompileException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// The exit statuses, and the message that goes with each kind of failure.
final class ExitStatus {
    static final int DONE = 0;
    static final int BAD_INPUT = 1;
    static final int BAD_USAGE = 2;
    static final int FAULT = 70;

    private ExitStatus() {}

    /// Tells the user about a failure, if nothing has yet, and returns its status.
    static int report(Throwable failure, PrintStream err) {
        return switch (failure) {
            case CompileException bad -> bad.isReported() ? BAD_INPUT : error(bad.getMessage(), BAD_INPUT, err);
            case UsageException _, InvalidPathException _ -> error(failure.getMessage(), BAD_USAGE, err);
            case InternalFault fault
            when fault.getCause() instanceof UncheckedIOException io -> report(requireNonNull(io.getCause()), err);
            case IOException io -> error(describe(io), BAD_INPUT, err);
            default -> fault(InternalFault.blame("the command", failure), err);
        };
    }

    /// Says what went wrong with `file`, which may be known to the system only by a temporary name.
    static IOException cannot(String verb, Path file, IOException cause) {
        return new IOException("cannot " + verb + " '" + file + "': " + describe(cause), cause);
    }

    private static @Nullable String describe(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "No such file or directory";
            case AccessDeniedException _ -> "Permission denied";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> failure.getMessage();
        };
    }

    private static int error(@Nullable String message, int status, PrintStream err) {
        err.println("whet: error: " + message);
        return status;
    }

    private static int fault(RuntimeException fault, PrintStream err) {
        if (fault.getCause() instanceof OutOfMemoryError) {
            return error("out of memory; JDK_JAVA_OPTIONS=-Xmx<size> gives Java more", FAULT, err);
        }
        err.println("whet: " + fault.getMessage() + "; please report it, with this command and its input");
        if (ExitStatus.class.desiredAssertionStatus())
            requireNonNull(fault.getCause()).printStackTrace(err);
        return FAULT;
    }
}
