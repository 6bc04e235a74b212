package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The real client and server, in a temporary installation whose launcher only says that it was called.
class ServerTest {
    private static final Result IN_PROCESS = new Result(9, "in-process", "");
    private static final Result QUIET = new Result(0, "", "");

    @TempDir
    static Path root;

    @TempDir
    Path folder;

    /// The real server, except that the command `stall` takes as long as the pipe of that name is open.
    static final class StallingServer {
        public static void main(String[] arguments) throws IOException, InterruptedException {
            Server.run(Path.of(arguments[0]), (request, folder) -> {
                if (request.arguments().equals(List.of("stall"))) {
                    Files.copy(request.directory().resolve("stall"), OutputStream.nullOutputStream());
                }
                return Plan.make(request, folder);
            });
        }
    }

    @BeforeAll
    static void install() throws IOException {
        Files.writeString(
                Files.createDirectories(root.resolve("target/launcher")).resolve("whet.jar"), "");
        Files.createDirectory(root.resolve("scripts"));
        Files.createDirectory(root.resolve("run"));
        script(root.resolve("client"), "exec " + java(Client.class) + " '" + root + "' \"$@\"");
        script(root.resolve("scripts/server"), "exec " + java(StallingServer.class) + " \"$1\"");
        script(root.resolve("whet"), "[ $WHET_SERVER$1 = offcc ] && printf in-process; exit 9");
    }

    private static String java(Class<?> main) {
        return Commands.whetProcess().command().stream()
                .map(word -> "'" + word.replace(Main.class.getName(), main.getName()) + "'")
                .collect(Collectors.joining(" "));
    }

    @AfterAll
    static void leaveNoServer() {
        serversUnder(root).forEach(ServerTest::kill);
    }

    static List<ProcessHandle> serversUnder(Path runtime) {
        return ProcessHandle.allProcesses()
                .filter(process -> {
                    try {
                        return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                                .startsWith(runtime);
                    } catch (IOException _) {
                        return false;
                    }
                })
                .toList();
    }

    static void kill(ProcessHandle server) {
        server.destroyForcibly();
        awaitExit(server);
    }

    /// An exited server may linger as a zombie where nothing adopts orphans, but it has no directory.
    private static void awaitExit(ProcessHandle server) {
        await(() -> !Files.exists(Path.of("/proc/" + server.pid() + "/cwd")));
    }

    private static void await(BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertTrue(tries < 2400, "waited for two minutes");
            LockSupport.parkNanos(50_000_000);
        }
    }

    private static void script(Path file, String body) throws IOException {
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    /// A shell command in which `$CC` is the client.
    private ProcessBuilder shell(String text) {
        var command = new ProcessBuilder("sh", "-c", text).directory(folder.toFile());
        command.environment().keySet().retainAll(List.of("PATH"));
        command.environment().put("XDG_RUNTIME_DIR", root.resolve("run").toString());
        command.environment().put("CC", root.resolve("client").toString());
        command.environment().put("LC_ALL", "C.UTF-8");
        return command;
    }

    private Result sh(String text) throws IOException, InterruptedException {
        return run(shell(text), "");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private static ProcessHandle server() {
        List<ProcessHandle> servers = serversUnder(root);
        assertEquals(1, servers.size());
        return servers.getFirst();
    }

    @Test
    void makesWhatCompilingInProcessDoes() throws Exception {
        write("include/once.h", "#pragma once\nstatic const char *header = __FILE__;\n");
        write("source/a b.c", """
                #include <once.h>
                #include "../include/once.h"
                #warning naïve
                int main(void) { return *header; }
                """);
        List<String> options = List.of("-O2", "-g", "-MMD", "-Iinclude", "-c", "source/a b.c");
        Result expected = run(Commands.whetProcess("cc", options).directory(folder.toFile()), "");
        sh("mv 'a b.o' expected.o && mv 'a b.d' expected.d").succeeded();

        assertEquals(expected, sh("$CC '" + String.join("' '", options) + "'"));
        assertTrue(expected.err().contains("naïve"));
        assertEquals(QUIET, sh("cmp 'a b.o' expected.o && cmp 'a b.d' expected.d"));
    }

    @Test
    void readsHeadersAfreshEachTime() throws Exception {
        write("a.c", "#include <value.h>\nVALUE\n");
        write("late/value.h", "#define VALUE 1\n");
        String command = "$CC -E -P -Iearly -Ilate a.c";
        assertEquals("1", sh(command).succeeded().strip());
        write("late/value.h", "#define VALUE 2\n");
        assertEquals("2", sh(command).succeeded().strip());
        write("early/value.h", "#define VALUE 3\n");
        assertEquals("3", sh(command).succeeded().strip());
        assertEquals("2", sh("CPATH=late $CC -E -P a.c").succeeded().strip());
        assertEquals("3", sh("CPATH=early $CC -E -P a.c").succeeded().strip());
    }

    @Test
    void linksWithTheClientsEnvironmentAndUmask() throws Exception {
        write("main.c", "int seven(void); int main(void) { return seven(); }");
        write("lib/seven.c", "int seven(void) { return 7; }");
        sh("umask 077; cd lib && $CC -c seven.c && ar rc libseven.a seven.o").succeeded();
        sh("umask 027; LIBRARY_PATH=lib $CC main.c -lseven").succeeded();
        assertEquals("600\n750\n", sh("stat -c %a lib/seven.o a.out").succeeded());
        assertEquals(7, sh("./a.out").status());
        assertEquals(IN_PROCESS, sh("$CC main.c -lseven -o unlinked"));
        assertEquals("a.out\nlib\nmain.c\n", sh("ls -A").succeeded());
    }

    @Test
    void leavesFailuresAndWhatItMightMisunderstandToTheClient() throws Exception {
        write("good.c", "int x;");
        write("bad.c", "int x = ;");
        write("options", "-c good.c");
        sh("ln -s elsewhere link.o").succeeded();
        for (String command : List.of(
                "$CC -c good.c bad.c",
                "$CC -c good.c -o missing/good.o",
                "$CC -c good.c -o good.c",
                "$CC -c good.c -o link.o",
                "$CC -c good.c -o /dev/stdout",
                "$CC -c -x c /dev/fd/3 3<good.c",
                "$CC -E - <good.c",
                "$CC @options",
                "$CC -c good.c -fprofile-use",
                "mkfifo ./$$.c; $CC -c ./$$.c; status=$?; rm ./$$.c; exit $status",
                "$CC -no-such-option",
                "ulimit -t 100; $CC -c good.c")) {
            assertEquals(IN_PROCESS, sh(command), command);
        }
        assertEquals("bad.c\ngood.c\nlink.o\noptions\n", sh("ls -A").succeeded());
        assertEquals(QUIET, sh("$CC -c good.c -o /dev/null"));
        sh("$CC -E good.c >/dev/full").failed(1, "No space left");
    }

    @Test
    void refusesAFolderThatOthersCanEnter() throws Exception {
        write("a.c", "int x;");
        assertEquals(IN_PROCESS, sh("mkdir -m 755 whet-$(id -u); XDG_RUNTIME_DIR=$PWD $CC -c a.c"));
        assertEquals("", sh("ls -A whet-*").succeeded());
    }

    @Test
    void startsOnceForManyClientsAndHoldsNoPipe() throws Exception {
        leaveNoServer();
        List<Callable<Result>> clients = new ArrayList<>();
        for (int i = 0; i < 32; i++) {
            write(i + "/a.c", "#include \"a.h\"\nint puts(const char *); int main(void) { puts(NAME); }\n");
            write(i + "/a.h", "#define NAME \"client" + i + "\"");
            String command = "cd " + i + " && { $CC -O2 a.c && ./a.out; } 2>&1 7>&1 | tr -d '\\n'";
            clients.add(() -> sh(command));
        }
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            List<Future<Result>> results = pool.invokeAll(clients);
            for (int i = 0; i < results.size(); i++) {
                assertEquals("client" + i, results.get(i).get().succeeded());
            }
        }
        assertTrue(server().isAlive());
    }

    private Process startEndlessCompilation() throws Exception {
        sh("mkfifo stall").succeeded();
        return shell("exec $CC stall").start();
    }

    @Test
    void aClientOutlivesItsServer() throws Exception {
        Process client = startEndlessCompilation();
        try (var _ = Files.newOutputStream(folder.resolve("stall"))) {
            kill(server());
            assertEquals(IN_PROCESS.status(), client.waitFor());
        }
        write("a.c", "int x;");
        assertEquals(QUIET, sh("$CC -c a.c"));
        assertEquals("1\n", sh("ls $XDG_RUNTIME_DIR/* | grep -c work").succeeded());
    }

    @Test
    void anInterruptEndsTheWork() throws Exception {
        Process client = startEndlessCompilation();
        try (var _ = Files.newOutputStream(folder.resolve("stall"))) {
            ProcessHandle server = server();
            client.destroy();
            awaitExit(server);
        }
        assertEquals("stall\n", sh("ls -A").succeeded());
    }

    @Test
    void anInterruptedLinkLeavesNothing() throws Exception {
        write("a.c", "int main(void) {}");
        Files.createDirectory(folder.resolve("tools"));
        script(folder.resolve("tools/cc"), "echo half >a.out; exec sleep 100");
        Process client = shell("PATH=$PWD/tools:$PATH exec $CC a.c").start();
        await(() -> Files.exists(folder.resolve("a.out")));
        client.destroy();
        assertEquals(128 + 15, client.waitFor());
        assertEquals("a.c\ntools\n", sh("ls -A").succeeded());
    }

    @Test
    void aNewBuildGetsANewServerWhichLeavesWhenIdle() throws Exception {
        write("a.c", "int x;");
        sh("$CC -c a.c").succeeded();
        ProcessHandle old = server();
        Files.writeString(root.resolve("target/launcher/whet.jar"), "newer");
        assertEquals(QUIET, sh("$CC -c a.c"));
        assertEquals(2, serversUnder(root).size());

        sh("find $XDG_RUNTIME_DIR -type s -delete").succeeded();
        awaitExit(old);
        assertEquals(QUIET, sh("WHET_SERVER_IDLE=2 $CC -c a.c"));
        await(() -> serversUnder(root).isEmpty());
        assertEquals("lock\n", sh("ls -A $XDG_RUNTIME_DIR/*").succeeded());
    }
}
