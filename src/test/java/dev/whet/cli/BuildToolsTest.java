package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The sample project, a shared library and a program, built by the tools that real projects use.
class BuildToolsTest {
    private static final String OUTPUT = "one|two|2 words, call 1\nthree|1 words, call 1\n";

    /// The sources are dated back, since make and ccache go by times.
    private static final String AGE_FILES = "find . -type f -exec touch -d '1 minute ago' {} +\n";

    private static final String EDIT_HEADER = "sed -i 's/\"words\"/\"items\"/' include/tally.h\n";

    @TempDir
    static Path root;

    static Installation whet;

    @TempDir
    Path folder;

    @BeforeAll
    static void install() throws Exception {
        whet = new Installation(root);
    }

    @AfterAll
    static void uninstall() {
        whet.close();
    }

    @BeforeEach
    void copyProject() throws Exception {
        run("cp", "-R", "src/test/resources/project/.", folder).succeeded();
        shell(AGE_FILES);
    }

    @Test
    void makeBuildsAndFollowsHeaders() throws Exception {
        String make = "make -s -j2 CC='" + whet.path("whet") + " cc'\n";
        assertEquals(OUTPUT, shell(make + "./tally"));
        assertEquals("tally_calls\ntally_words\n", shell("nm -Dj --defined-only libtally.so"));
        assertEquals(OUTPUT.replace("words", "items"), shell(AGE_FILES + EDIT_HEADER + make + "./tally"));
    }

    @Test
    void cmakeGetsTrueAnswersAndBuilds() throws Exception {
        String log = shell("cmake -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo && cmake --build build");
        assertTrue(log.contains("probes: 8 [1] [] []"), log);
        assertEquals(OUTPUT, shell("build/tally"));
    }

    @Test
    void objectsDependOnNeitherFolderNorTimeNorServer() throws Exception {
        shell("""
                echo 'const char *stamp = __FILE__ __DATE__ __TIME__;' >> src/main.c
                mkdir elsewhere && cp -R src include elsewhere
                export SOURCE_DATE_EPOCH=86400
                compile() { $CC -O2 -g -ffile-prefix-map="$PWD"=. -I"$PWD/include" -c "$PWD/src/main.c" "$@"; }
                compile --threads=1
                cd elsewhere && WHET_SERVER=off TZ=Asia/Tokyo compile --threads=4
                cmp main.o ../main.o
                grep -qa 'Jan  2 197000:00:00' main.o
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bin/whet-cc", "whet cc"})
    void ccacheHitsUntilAHeaderChanges(String compiler) throws Exception {
        String make = "export CCACHE_DIR=$PWD/cache\nmake -s CC='ccache " + root + "/" + compiler + "'\n";
        String counts = "ccache --print-stats | grep -E '^(cache_miss|direct_cache_hit)\\s'";
        shell(make + "mkdir first && mv *.o *.d first");
        assertEquals(
                "cache_miss\t2\ndirect_cache_hit\t2\n",
                shell(make + "cmp main.o first/main.o && cmp main.d first/main.d\n" + counts));
        assertEquals(OUTPUT.replace("words", "items"), shell(AGE_FILES + EDIT_HEADER + make + "./tally"));
    }

    @Test
    void distccCompilesOnAServer() throws Exception {
        int port = freePort();
        Process server = whet.shell(folder, """
                        echo "$CC" > compilers && chmod a+rx . compilers
                        export DISTCC_CMDLIST=$PWD/compilers WHET_SERVER=off
                        exec distccd --daemon --no-detach --jobs 1 --log-stderr --log-level info \\
                            --listen 127.0.0.1 --allow 127.0.0.1 --port %d
                        """.formatted(port))
                .redirectErrorStream(true)
                .start();
        try (BufferedReader log = server.inputReader()) {
            assertTrue(log.lines().anyMatch(line -> line.contains("listening on")));
            // Without the fallback, a file that the server does not compile fails the build.
            assertEquals(OUTPUT, shell("""
                    DISTCC_HOSTS=127.0.0.1:%d DISTCC_FALLBACK=0 make -s CC="distcc $CC"
                    grep -q include/tally.h main.d
                    ./tally
                    """.formatted(port)));
            assertTrue(log.lines().anyMatch(line -> line.contains("COMPILE_OK")));
        } finally {
            server.descendants().forEach(ProcessHandle::destroy);
            server.destroy();
            server.waitFor();
        }
    }

    /// The linker is held with its output half written, and the whole group is signalled, as by Ctrl-C.
    @ParameterizedTest
    @ValueSource(strings = {"on", "off"})
    void anInterruptedLinkLeavesNothing(String server) throws Exception {
        shell("""
                mkdir tools out && mkfifo started
                printf '#!/bin/sh\\necho half > out/tally; echo > started; exec sleep 100' > tools/ld
                chmod +x tools/ld
                """);
        interrupt("WHET_SERVER=" + server, "-Btools -Iinclude src/main.c src/tally.c -o out/tally", "read _ < started");
    }

    /// The second source is a pipe, so the first has become a temporary object by the time that it is opened.
    @Test
    void anInterruptedCompileLeavesNothing() throws Exception {
        shell("mkdir out && mkfifo slow.c");
        interrupt(
                "WHET_SERVER=off", "-Iinclude src/main.c slow.c -o out/tally", "exec 3> slow.c; test -s out/*/*main.o");
    }

    private void interrupt(String variables, String arguments, String waiting) throws Exception {
        assertEquals("", shell("""
                TMPDIR=$PWD/out %s setsid env --default-signal=INT $CC %s &
                %s
                kill -INT -$!
                wait $! && exit 1
                ls -A out
                """.formatted(variables, arguments, waiting)));
    }

    @Test
    void aFailedCompileLeavesNothing() throws Exception {
        assertEquals("", shell("""
                mkdir out && export TMPDIR=$PWD/out
                echo 'int x = ;' > bad.c && echo 'no such instruction' > bad.S
                for bad in bad.c bad.S; do
                    $CC -c $bad -o out/bad.o && exit 1
                    $CC -Iinclude src/main.c $bad -o out/tally && exit 1
                done
                ls -A out
                """));
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private String shell(String text) throws IOException, InterruptedException {
        return run(whet.shell(folder, text), "").succeeded();
    }
}
