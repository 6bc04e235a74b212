package dev.whet.cli;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/// Where a [Client] finds its [Server], and how it starts one.
///
/// A server inherits much from the client that starts it, so it serves only clients that would have started the same
/// one. Its socket is named after the build of Whet, the view of the files, the rights and the share of the machine.
final class ServerAddress {
    /// The server starts in this empty folder, beside its socket, and deletes it.
    static final String START_FOLDER = "start";

    /// The whole of a server's environment, which is for its JVM. A compilation is given its own client's.
    private static final List<String> INHERITED_VARIABLES = List.of("TZ", "WHET_SERVER_IDLE");

    private static final List<String> INHERITED_STATUS =
            List.of("Gid:", "Groups:", "CapEff:", "NoNewPrivs:", "Seccomp:", "Cpus_allowed:");

    /// A user who sets one of these means it for each compilation.
    private static final List<String> LIMITS =
            List.of("Max cpu time", "Max file size", "Max data size", "Max address space");

    /// The mode of a folder that only its owner may enter.
    private static final int PRIVATE_FOLDER = 0b100_000_111_000_000;

    /// Counted from the field after the command's name in `/proc/self/stat`; see proc(5).
    private static final int NICENESS_FIELD = 16;

    private static final long POLL_MILLISECONDS = 10;

    private final Path root;
    private final Path folder;
    private final Path socket;

    /// @param root the folder that holds `whet`
    /// @throws IOException if this process should not use a server
    ServerAddress(Path root) throws IOException {
        checkUnlimited();
        String status = aboutThisProcess("status");
        this.root = root;
        this.folder = privateFolder(valueOf("Uid:", status).split("\t", -1)[1]);
        this.socket = folder.resolve(Long.toHexString(hash(inheritance(status))));
    }

    SocketChannel connect() throws IOException, InterruptedException {
        try {
            return open();
        } catch (IOException _) {
            // Of the clients that arrive together, one starts the server and the rest wait here.
            try (var lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                return openOrStart();
            }
        }
    }

    private SocketChannel open() throws IOException {
        return SocketChannel.open(UnixDomainSocketAddress.of(socket));
    }

    private SocketChannel openOrStart() throws IOException, InterruptedException {
        for (Process server = null; ; Thread.sleep(POLL_MILLISECONDS)) {
            try {
                return open();
            } catch (IOException failure) {
                if (server == null) server = start();
                else if (!server.isAlive()) throw failure;
            }
        }
    }

    /// The server keeps nothing of the client's: no terminal, folder or descriptor, such as a pipe that make waits on.
    private Process start() throws IOException {
        Files.deleteIfExists(socket);
        var command =
                new ProcessBuilder("setsid", root.resolve("scripts/server").toString(), socket.toString());
        command.environment().keySet().retainAll(INHERITED_VARIABLES);
        return command.directory(
                        Files.createDirectories(folder.resolve(START_FOLDER)).toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static void checkUnlimited() throws IOException {
        String limits = aboutThisProcess("limits");
        for (String limit : LIMITS) {
            if (!valueOf(limit, limits).startsWith("unlimited")) throw new IOException("this process has a limit");
        }
    }

    private static Path privateFolder(String user) throws IOException {
        String parent = System.getenv().getOrDefault("XDG_RUNTIME_DIR", "");
        if (!parent.startsWith("/")) parent = System.getenv().getOrDefault("TMPDIR", "");
        if (!parent.startsWith("/")) parent = "/tmp";
        Path folder = Path.of(parent, "whet-" + user);
        if (!Files.exists(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        Map<String, Object> found = Files.readAttributes(folder, "unix:uid,mode", LinkOption.NOFOLLOW_LINKS);
        if (!found.equals(Map.of("uid", Integer.parseUnsignedInt(user), "mode", PRIVATE_FOLDER))) {
            throw new IOException("the server's folder is not private");
        }
        return folder;
    }

    private String inheritance(String status) throws IOException {
        var build = Files.readAttributes(root.resolve("target/launcher/whet.jar"), BasicFileAttributes.class);
        String figures = aboutThisProcess("stat");
        var text = new StringBuilder()
                .append(build.fileKey())
                .append(build.lastModifiedTime().toMillis())
                .append(Files.readAttributes(Path.of("/"), BasicFileAttributes.class)
                        .fileKey())
                .append(Files.readSymbolicLink(Path.of("/proc/self/ns/mnt")))
                .append(figures.substring(figures.lastIndexOf(')') + 2).split(" ", -1)[NICENESS_FIELD])
                .append(aboutThisProcess("cgroup"));
        for (String name : INHERITED_STATUS) {
            text.append(name).append(valueOf(name, status));
        }
        for (String name : INHERITED_VARIABLES) {
            text.append(name).append(System.getenv(name));
        }
        return text.toString();
    }

    private static String aboutThisProcess(String name) throws IOException {
        try (InputStream in = new FileInputStream("/proc/self/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }

    /// The rest of the line that starts with `name`.
    private static String valueOf(String name, String table) throws IOException {
        int start = table.indexOf("\n" + name);
        if (start < 0) throw new IOException("the system does not tell " + name);
        return table.substring(start + 1 + name.length(), table.indexOf('\n', start + 1))
                .trim();
    }

    /// FNV-1a.
    private static long hash(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return hash;
    }
}
