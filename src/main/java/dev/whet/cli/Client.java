package dev.whet.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Does what `whet cc` would, by having the [Server] compile. It gets back a [Plan], which it carries out with its own
/// environment, umask and streams. It knows only how to succeed: whatever goes wrong, it prints nothing and becomes a
/// Whet that compiles in-process, which reports the failure, if there still is one.
///
/// Its JVM only interprets, and starts once for each file of a build, so every class that it loads counts. They
/// come from a jar of their own, which `pom.xml` lists.
public final class Client {
    private final Path root;
    private final List<String> arguments;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ByteArrayOutputStream messages = new ByteArrayOutputStream();

    private Client(String[] words) {
        this.root = Path.of(words[0]);
        this.arguments = List.of(words).subList(1, words.length);
    }

    /// Takes the folder that holds `whet`, and then the arguments of `whet cc`.
    public static void main(String[] words) throws Throwable {
        var client = new Client(words);
        try {
            client.delegate();
        } catch (IOException | InterruptedException | RuntimeException | LinkageError _) {
            client.compileInProcess();
        }
        Runtime.getRuntime().halt(client.show());
    }

    /// The run that fills the client's start-up cache. It is part of the build, so it must not fall back on `whet`.
    static final class Training {
        private Training() {}

        static void main(String[] words) throws IOException, InterruptedException {
            var client = new Client(words);
            client.delegate();
            client.show();
        }
    }

    private void delegate() throws IOException, InterruptedException {
        var watchdog = new Watchdog();
        try (SocketChannel channel = new ServerAddress(root).connect();
                var host = new Scratch()) {
            var server = new Connection(channel);
            server.send(
                    List.of(List.of(Path.of("").toAbsolutePath().toString()), flatten(host.environment()), arguments));
            List<List<String>> steps = List.of();
            while (steps.isEmpty()) {
                watchdog.reassure();
                steps = server.receive();
            }
            watchdog.dismiss();
            for (List<String> step : steps) {
                take(step, host);
            }
        } finally {
            watchdog.dismiss();
        }
    }

    /// Each name, followed by its value.
    private static List<String> flatten(Map<String, String> environment) {
        List<String> words = new ArrayList<>();
        for (var variable : environment.entrySet()) {
            words.add(variable.getKey());
            words.add(variable.getValue());
        }
        return words;
    }

    private void take(List<String> step, Host host) throws IOException {
        List<String> rest = step.subList(1, step.size());
        switch (step.getFirst()) {
            case Plan.RUN -> runTool(rest, host);
            case Plan.RUN_INTO ->
                host.writeInPlace(Path.of(rest.getFirst()), _ -> runTool(rest.subList(1, rest.size()), host));
            case Plan.INSTALL -> host.writeFile(Path.of(rest.getLast()), new Copy(Path.of(rest.getFirst())));
            case Plan.PRINT -> {
                output.write(Files.readAllBytes(Path.of(rest.getFirst())));
                messages.write(Files.readAllBytes(Path.of(rest.getLast())));
            }
            default -> throw new IOException("unknown step");
        }
    }

    private record Copy(Path original) implements Output.Tool {
        @Override
        public void writeTo(Path file) throws IOException {
            Files.write(file, Files.readAllBytes(original));
        }
    }

    private void runTool(List<String> words, Host host) throws IOException {
        host.toolchain().printingTo(output).runDeferred(words, messages);
    }

    /// Comes last, because what has been printed cannot be taken back.
    private int show() {
        System.err.writeBytes(messages.toByteArray());
        try {
            output.writeTo(new StandardOutput());
            return ExitStatus.DONE;
        } catch (IOException failure) {
            System.err.println("whet: error: " + failure.getMessage());
            return ExitStatus.BAD_INPUT;
        }
    }

    /// Replaces this process, so that the user's signals and descriptors reach the compiler as they would have.
    @SuppressWarnings("restricted")
    private void compileInProcess() throws Throwable {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "WHET_SERVER=off exec \"$0/whet\" cc \"$@\""));
        command.add(root.toString());
        command.addAll(arguments);
        MemorySegment words = Arena.global().allocate(ValueLayout.ADDRESS, command.size() + 1L);
        for (int i = 0; i < command.size(); i++) {
            words.setAtIndex(ValueLayout.ADDRESS, i, Arena.global().allocateFrom(command.get(i)));
        }
        Linker linker = Linker.nativeLinker();
        MethodHandle execv = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("execv"),
                FunctionDescriptor.ofVoid(ValueLayout.ADDRESS, ValueLayout.ADDRESS));
        if (isBeingInterrupted()) Thread.currentThread().join();
        execv.invokeExact(words.getAtIndex(ValueLayout.ADDRESS, 0), words);
        System.err.println("whet: error: cannot run /bin/sh");
        Runtime.getRuntime().halt(ExitStatus.FAULT);
    }

    /// A signal makes the step in hand fail, which is no reason to start again.
    private static boolean isBeingInterrupted() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException _) {
            return true;
        }
    }

    /// Interrupts the thread that made it, if the server stays silent. A working one speaks several times a second.
    private static final class Watchdog implements Runnable {
        private static final int PATIENCE_SECONDS = 20;

        private final Thread watched = Thread.currentThread();
        private int silentSeconds;
        private boolean dismissed;

        Watchdog() {
            var thread = new Thread(this, "whet-watchdog");
            thread.setDaemon(true);
            thread.start();
        }

        @Override
        public synchronized void run() {
            try {
                while (!dismissed && silentSeconds++ < PATIENCE_SECONDS) wait(1000);
                if (!dismissed) watched.interrupt();
            } catch (InterruptedException _) {
                // Nothing interrupts this thread.
            }
        }

        synchronized void reassure() {
            silentSeconds = 0;
        }

        synchronized void dismiss() {
            dismissed = true;
        }
    }
}
