package dev.whet.cli;

import dev.whet.link.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// This process as a command's host. Its temporary files and child processes are gone when the command ends, even if a
/// signal ends it.
final class Scratch implements Host, AutoCloseable {
    private static final int GRACE_SECONDS = 2;

    private final List<Path> paths = new ArrayList<>();
    private final Set<Path> unfinished = new HashSet<>();
    /// Where the old file of each unfinished one is kept.
    private final Map<Path, Path> setAside = new HashMap<>();

    private final Thread onSignal = new Thread(this::cleanUp);
    private @Nullable Path folder;
    private @Nullable Process child;
    private int files;
    private boolean closed;

    Scratch() {
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    @Override
    public Path directory() {
        return Path.of("");
    }

    @Override
    public Map<String, String> environment() {
        return System.getenv();
    }

    @Override
    public Toolchain toolchain() {
        return Toolchain.require().startedBy(this::start);
    }

    @Override
    public void writeFile(Path path, Output.Tool tool) throws IOException {
        if (Output.isWrittenThrough(path)) {
            tool.writeTo(path);
        } else {
            Path draft = sibling(path);
            tool.writeTo(draft);
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void writeInPlace(Path path, Output.Tool tool) throws IOException {
        if (!Output.isWrittenThrough(path)) watch(path);
        tool.writeTo(path);
        keep(path);
    }

    /// A new empty file in a private folder.
    @Override
    public synchronized Path file(String name) throws IOException {
        checkOpen();
        if (folder == null) {
            Path parent = Path.of(environment().getOrDefault("TMPDIR", "/tmp"));
            var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
            try {
                folder = Files.createDirectory(parent.resolve(freshName()), ownerOnly);
            } catch (IOException failure) {
                throw ExitStatus.cannot("make a temporary folder in", parent, failure);
            }
            paths.add(folder);
        }
        return create(folder.resolve(++files + "-" + name));
    }

    /// A new empty file in the folder of `file`, from where it can be renamed to `file` in one step.
    private synchronized Path sibling(Path file) throws IOException {
        checkOpen();
        return create(file.resolveSibling("." + freshName()));
    }

    /// Treats a file that another program will write as temporary, and guards the old one, until [#keep] is called.
    private synchronized void watch(Path file) throws IOException {
        checkOpen();
        if (Files.exists(file) && Files.isWritable(file.resolveSibling("."))) {
            try {
                setAside.put(file, Files.move(file, sibling(file), StandardCopyOption.ATOMIC_MOVE));
            } catch (IOException failure) {
                throw ExitStatus.cannot("write", file, failure);
            }
        }
        unfinished.add(file);
    }

    private synchronized void keep(Path file) {
        unfinished.remove(file);
        setAside.remove(file);
    }

    synchronized Process start(ProcessBuilder command) throws IOException {
        checkOpen();
        child = command.start();
        return child;
    }

    @Override
    public void close() {
        cleanUp();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException _) {
            // A signal has already started the hook, which will find nothing left to do.
        }
    }

    private Path create(Path file) throws IOException {
        paths.add(Files.createFile(file));
        return file;
    }

    private void checkOpen() throws IOException {
        if (closed) throw new IOException("interrupted");
    }

    /// Files are only ever created anew, so a name need not be secret; `Files.createTempFile` is slow to start.
    private static String freshName() {
        return "whet-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    /// Waits for the whole family to end, as one that lingered could write a file after its removal.
    private static void stop(ProcessHandle process) {
        List<ProcessHandle> family =
                Stream.concat(process.descendants(), Stream.of(process)).toList();
        family.forEach(ProcessHandle::destroy);
        CompletableFuture.allOf(family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, GRACE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private synchronized void cleanUp() {
        closed = true;
        if (child != null && child.isAlive()) stop(child.toHandle());
        for (Path file : unfinished) file.toFile().delete();
        unfinished.clear();
        for (var old : setAside.entrySet()) {
            paths.remove(old.getValue());
            old.getValue().toFile().renameTo(old.getKey().toFile());
        }
        setAside.clear();
        while (!paths.isEmpty()) {
            paths.removeLast().toFile().delete();
        }
    }
}
