package dev.whet.fuzz;

import dev.whet.pipeline.InternalFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/// What Jazzer calls, in a process that has one subject.
public final class JazzerTarget {
    private static Subject subject;
    private static Path home;
    private static EditScript scripts;

    private JazzerTarget() {}

    /// The arguments are the subject, and the folder that [Fuzz] has made for it.
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        subject = Subject.named(arguments[0]);
        home = Path.of(arguments[1]);
        scripts = new EditScript(Seeds.load(home.resolve(Fuzz.SEEDS)));
    }

    /// Keeps the text that causes a fault. Throws the fault's cause, since Jazzer tells them apart by stack trace.
    public static void fuzzerTestOneInput(byte[] input) throws Throwable {
        byte[] text = scripts.apply(input);
        try {
            subject.read(text);
        } catch (RuntimeException | Error fault) {
            Throwable cause = fault instanceof InternalFault ? fault.getCause() : fault;
            String name = Integer.toHexString(Arrays.hashCode(cause.getStackTrace())) + subject.extension;
            Path file = Files.write(home.resolve(Fuzz.FAULTS).resolve(name), text);
            cause.addSuppressed(new Exception("the input is in " + file));
            throw cause;
        }
    }
}
