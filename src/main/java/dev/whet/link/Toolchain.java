package dev.whet.link;

import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The system's `cc`, which links for Whet because it knows where the C library and its start-up files are. It also
/// runs the assembler on units with inline assembly. It never compiles C.
public final class Toolchain {
    /// Set for the `cc` that Whet starts. If that is a wrapper of Whet, each would otherwise start another for ever.
    private static final String STARTED_BY_WHET = "WHET_IS_LINKING";

    private final Path cc;
    private final @Nullable Consumer<List<String>> deferred;

    private Toolchain(Path cc, @Nullable Consumer<List<String>> deferred) {
        this.cc = cc;
        this.deferred = deferred;
    }

    /// A toolchain that runs nothing, but hands over each command, for another process to run.
    public static Toolchain deferring(Consumer<List<String>> commands) {
        return new Toolchain(Path.of("cc"), commands);
    }

    /// Whether this machine runs the code that Whet generates.
    public static boolean hostRunsNativeCode() {
        return System.getProperty("os.name").equals("Linux")
                && System.getProperty("os.arch").equals("amd64");
    }

    /// The first `cc` on the `PATH`, if there is one.
    public static Optional<Toolchain> find() {
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            Path cc = Path.of(folder, "cc").toAbsolutePath();
            if (Files.isRegularFile(cc) && Files.isExecutable(cc)) return Optional.of(new Toolchain(cc, null));
        }
        return Optional.empty();
    }

    /// The first `cc` on the `PATH`.
    ///
    /// @throws CompileException saying how to install one, if there is none
    public static Toolchain require() {
        return find().orElseThrow(() -> new CompileException(
                Sources.NONE,
                "linking and assembling need the system's 'cc', which is not on the PATH; install it with"
                        + " 'apt install gcc libc6-dev' (Debian, Ubuntu) or 'dnf install gcc' (Fedora)"));
    }

    /// Links a program or a library.
    ///
    /// @param arguments objects, archives and linker options, in the order that they are to be searched
    /// @param messages receives whatever the linker prints
    public void link(List<String> arguments, Path output, OutputStream messages) throws IOException {
        run("linking", arguments, output, messages);
    }

    /// Turns a file of assembly into an object file.
    public void assemble(Path assembly, Path output, OutputStream messages) throws IOException {
        run("assembling", List.of("-c", "-x", "assembler", fileArgument(assembly)), output, messages);
    }

    /// The arguments that hand a file to the linker itself, so that `cc` never compiles it, whatever its name.
    public static List<String> linkerInput(Path file) {
        return List.of("-Xlinker", fileArgument(file));
    }

    /// Spells a path so that `cc` cannot take it for an option or a file of options.
    private static String fileArgument(Path file) {
        String name = file.toString();
        return name.startsWith("-") || name.startsWith("@") ? "./" + name : name;
    }

    private void run(String activity, List<String> arguments, Path output, OutputStream messages) throws IOException {
        if (System.getenv(STARTED_BY_WHET) != null) {
            throw new CompileException(
                    Sources.NONE, "'" + cc + "' runs Whet, but " + activity + " needs the system's own");
        }
        var command = new ArrayList<>(List.of(cc.toString(), "-o", fileArgument(output)));
        command.addAll(arguments);
        if (deferred != null) {
            deferred.accept(command);
            return;
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put(STARTED_BY_WHET, "1");
        Process process = builder.start();
        process.getOutputStream().close();
        process.getInputStream().transferTo(messages);
        if (process.onExit().join().exitValue() != 0) {
            throw new CompileException(Sources.NONE, activity + " failed");
        }
    }
}
