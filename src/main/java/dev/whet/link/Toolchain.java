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
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The system's `cc`, which links for Whet because it knows where the C library and its start-up files are. It also
/// runs the assembler on units with inline assembly. It never compiles C.
public final class Toolchain {
    /// Set for the `cc` that Whet starts. If that is a wrapper of Whet, each would otherwise start another for ever.
    private static final String STARTED_BY_WHET = "WHET_IS_LINKING";

    private final Path cc;
    private final Starter starter;
    private final @Nullable OutputStream printed;
    private final @Nullable Consumer<List<String>> deferred;

    /// Starts a process, which it may note so as to end it early.
    public interface Starter {
        Process start(ProcessBuilder command) throws IOException;
    }

    private Toolchain(Path cc, @Nullable Consumer<List<String>> deferred) {
        this(cc, deferred, ProcessBuilder::start, null);
    }

    private Toolchain(
            Path cc, @Nullable Consumer<List<String>> deferred, Starter starter, @Nullable OutputStream printed) {
        this.cc = cc;
        this.deferred = deferred;
        this.starter = starter;
        this.printed = printed;
    }

    public Toolchain startedBy(Starter other) {
        return new Toolchain(cc, deferred, other, printed);
    }

    /// Keeps the tools' standard output apart from their messages, for builds that ask the linker for its version.
    public Toolchain printingTo(OutputStream out) {
        return new Toolchain(cc, deferred, starter, out);
    }

    /// A toolchain that runs nothing, but hands over the arguments of each command, for another process's
    /// [#runDeferred].
    public static Toolchain deferring(Consumer<List<String>> commands) {
        return new Toolchain(Path.of("cc"), commands);
    }

    /// Whether this machine runs the code that Whet generates.
    public static boolean hostRunsNativeCode() {
        return System.getProperty("os.name").equals("Linux")
                && System.getProperty("os.arch").equals("amd64");
    }

    /// The first `cc` on the `PATH` that is not a link to `whet-cc`, if there is one.
    public static Optional<Toolchain> find() {
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            Path cc = Path.of(folder, "cc").toAbsolutePath();
            if (Files.isRegularFile(cc) && Files.isExecutable(cc) && !isWhet(cc)) {
                return Optional.of(new Toolchain(cc, null));
            }
        }
        return Optional.empty();
    }

    private static boolean isWhet(Path cc) {
        try {
            return cc.toRealPath().endsWith("whet-cc");
        } catch (IOException _) {
            return false; // Starting it will tell what is wrong.
        }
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
        run("linking", List.of("-o", fileArgument(output)), arguments, messages);
    }

    /// Turns a file of assembly into an object file.
    public void assemble(Path assembly, Path output, OutputStream messages) throws IOException {
        assemble(assembly, List.of(), output, messages);
    }

    /// The same, with options for the assembler.
    ///
    /// @param options `-I` and `-Xassembler`, each with its value
    public void assemble(Path assembly, List<String> options, Path output, OutputStream messages) throws IOException {
        run(
                "assembling",
                List.of("-o", fileArgument(output), "-c", "-x", "assembler", fileArgument(assembly)),
                options,
                messages);
    }

    /// Prints the answer to an option such as `-print-search-dirs`, which linker options can change.
    public void ask(String question, List<String> options, OutputStream messages) throws IOException {
        run("'" + question + "'", List.of(question), options, messages);
    }

    /// Runs a command that a [#deferring] toolchain has handed over.
    public void runDeferred(List<String> arguments, OutputStream messages) throws IOException {
        run("the system's 'cc'", List.of(), arguments, messages);
    }

    /// The object that a text of assembly makes.
    public byte[] assemble(String assembly, OutputStream messages) throws IOException {
        Path folder = Files.createTempDirectory(Path.of(System.getenv().getOrDefault("TMPDIR", "/tmp")), "whet-");
        List<Path> made = List.of(folder, folder.resolve("unit.s"), folder.resolve("unit.o"));
        for (Path path : made) path.toFile().deleteOnExit();
        try {
            assemble(Files.writeString(made.get(1), assembly), made.get(2), messages);
            return Files.readAllBytes(made.get(2));
        } finally {
            for (Path path : made.reversed()) Files.deleteIfExists(path);
        }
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

    private void run(String activity, List<String> job, List<String> arguments, OutputStream messages)
            throws IOException {
        if (System.getenv(STARTED_BY_WHET) != null) {
            throw new CompileException(
                    Sources.NONE, "'" + cc + "' runs Whet, but " + activity + " needs the system's own");
        }
        var command = new ArrayList<>(List.of(cc.toString()));
        command.addAll(job);
        command.addAll(arguments);
        if (deferred != null) {
            deferred.accept(command.subList(1, command.size()));
            return;
        }
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put(STARTED_BY_WHET, "1");
        Process process = starter.start(builder);
        process.getOutputStream().close();
        // Both pipes are drained at once, or the tool could block on the one that is not being read.
        var output = new FutureTask<>(process.getInputStream()::readAllBytes);
        Thread.ofPlatform().daemon().start(output);
        process.getErrorStream().transferTo(messages);
        (printed == null ? messages : printed).write(await(output));
        if (process.onExit().join().exitValue() != 0) {
            throw new CompileException(Sources.NONE, activity + " failed");
        }
    }

    private static byte[] await(FutureTask<byte[]> output) throws IOException {
        try {
            return output.get();
        } catch (InterruptedException | ExecutionException failure) {
            throw new IOException("cannot read what the system's 'cc' printed", failure);
        }
    }
}
