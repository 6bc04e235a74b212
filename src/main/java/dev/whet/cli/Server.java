package dev.whet.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// The resident compiler behind `whet cc`, which spares each file of a build the start and warm-up of a JVM.
/// A [Client] starts it and talks to it. It keeps nothing from one request to the next but compiled Java.
///
/// It retires when it has been idle, when its socket is deleted, or when a compilation that nobody waits for does not
/// end: it takes no more clients, finishes with those it has, and exits. A client that gets no [Plan], for whatever
/// reason, compiles in-process, so the server never has a failure to report.
public final class Server {
    private static final long DEFAULT_IDLE_SECONDS = 300;
    private static final long TICK_MILLISECONDS = 250;

    /// How long an interrupted client's compilation may go on. A thread cannot be stopped except with its JVM.
    private static final long GRACE_MILLISECONDS = 1000;

    /// The heap that is set aside for each compilation that runs at once. All of SQLite fits.
    private static final long HEAP_PER_COMPILATION = 512L << 20;

    /// After so long a pause all is garbage, and collecting it now spares the next build.
    private static final long PAUSE_NANOSECONDS = TimeUnit.SECONDS.toNanos(1);

    private static final String WORK_FOLDER = "work-";

    /// What the server does for a client: [Plan#make].
    interface Planner {
        List<List<String>> make(Plan.Request request, Path folder) throws IOException;
    }

    private final Planner planner;
    private final Path socket;
    private final Path work;
    private final ServerSocketChannel listener;
    private final @Nullable Object socketIdentity;
    private final Semaphore turns;
    private final AtomicInteger clients = new AtomicInteger();
    private volatile long lastBusy = System.nanoTime();

    private Server(Path socket, Planner planner) throws IOException {
        Runtime runtime = Runtime.getRuntime();
        this.socket = socket;
        this.planner = planner;
        this.work = socket.resolveSibling(WORK_FOLDER + ProcessHandle.current().pid());
        this.turns = new Semaphore(
                Math.clamp(runtime.maxMemory() / HEAP_PER_COMPILATION, 1, runtime.availableProcessors()), true);
        removeLeftovers();
        Files.createDirectory(work);
        // With no working directory, a relative path that is not taken from the client's can only fail.
        Files.delete(socket.resolveSibling(ServerAddress.START_FOLDER));
        this.listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        listener.bind(UnixDomainSocketAddress.of(socket), 1024);
        this.socketIdentity = identity(socket);
    }

    /// Takes one argument, the path of the socket, in a folder that only the user can enter.
    public static void main(String[] arguments) throws IOException, InterruptedException {
        run(Path.of(arguments[0]), Plan::make);
    }

    static void run(Path socket, Planner planner) throws IOException, InterruptedException {
        String idle = System.getenv("WHET_SERVER_IDLE");
        long idleSeconds = idle == null ? DEFAULT_IDLE_SECONDS : Long.parseLong(idle);
        var server = new Server(socket, planner);
        new Thread(server::acceptClients, "whet-listener").start();
        server.runUntilRetired(TimeUnit.SECONDS.toNanos(idleSeconds));
        System.exit(0);
    }

    private void runUntilRetired(long idleNanoseconds) throws InterruptedException {
        long collected = lastBusy;
        while (listener.isOpen() || clients.get() > 0) {
            Thread.sleep(TICK_MILLISECONDS);
            long idle = clients.get() > 0 ? 0 : System.nanoTime() - lastBusy;
            if (!ownsSocket() || idle > idleNanoseconds) {
                retire();
            } else if (idle > PAUSE_NANOSECONDS && collected != lastBusy) {
                collected = lastBusy;
                System.gc();
            }
        }
        deleteTree(work.toFile());
    }

    private synchronized void retire() {
        if (!listener.isOpen()) return;
        // The socket goes first: once a client is refused, the name may be a new server's.
        if (ownsSocket()) socket.toFile().delete();
        try {
            listener.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void acceptClients() {
        try {
            for (long number = 0; ; number++) {
                SocketChannel channel = listener.accept();
                Path folder = work.resolve(Long.toString(number));
                clients.incrementAndGet();
                new Thread(() -> serve(channel, folder), "whet-client").start();
            }
        } catch (IOException _) {
            // The server has retired, or does so now.
        } finally {
            retire();
        }
    }

    private void serve(SocketChannel channel, Path folder) {
        try (channel) {
            var client = new Connection(channel);
            Plan.Request request = Plan.Request.of(client.receive());
            Files.createDirectory(folder);
            List<List<String>> steps = compile(client, new FutureTask<>(() -> planner.make(request, folder)));
            if (steps.isEmpty()) return;
            client.send(steps);
            client.awaitHangUp();
        } catch (IOException | InterruptedException | ExecutionException _) {
            // The client has gone, or will find out for itself.
        } finally {
            deleteTree(folder.toFile());
            lastBusy = System.nanoTime();
            clients.decrementAndGet();
        }
    }

    private <T> T compile(Connection client, FutureTask<T> task)
            throws IOException, InterruptedException, ExecutionException {
        while (!turns.tryAcquire(TICK_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            client.showLife();
        }
        var compiler = new Thread(task, "whet-compiler");
        try {
            compiler.start();
            while (!compiler.join(Duration.ofMillis(TICK_MILLISECONDS))) {
                client.showLife();
            }
            return task.get();
        } finally {
            compiler.join(GRACE_MILLISECONDS);
            if (compiler.isAlive()) retire();
            turns.release();
        }
    }

    private boolean ownsSocket() {
        return Objects.equals(identity(socket), socketIdentity);
    }

    private static @Nullable Object identity(Path file) {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        } catch (IOException _) {
            return null;
        }
    }

    /// Deletes the work folders of servers that were killed.
    private void removeLeftovers() throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(requireNonNull(socket.getParent()))) {
            for (Path entry : entries) {
                String name = entry.toFile().getName();
                if (!name.startsWith(WORK_FOLDER)) continue;
                boolean alive = Files.exists(Path.of("/proc", name.substring(WORK_FOLDER.length()), "cwd"));
                if (!alive || entry.equals(work)) deleteTree(entry.toFile());
            }
        }
    }

    private static void deleteTree(File file) {
        if (file.delete()) return;
        for (File child : Objects.requireNonNullElse(file.listFiles(), new File[0])) {
            deleteTree(child);
        }
        file.delete();
    }
}
