package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `./whet`, in a fresh copy of the project.
class LauncherTest {
    @TempDir
    Path folder;

    @Test
    void buildsOnceAndRunsFromAnywhere() throws Exception {
        Path project = Files.createDirectory(folder.resolve("a project"));
        run("cp", "-R", "whet", "pom.xml", "scripts", "src", "examples", project)
                .succeeded();
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("a project", "whet"));
        Files.writeString(folder.resolve("locale.c"), """
                #include <stdio.h>
                #include <stdlib.h>
                int main(int argc, char **argv) { printf("%s %s", argv[1], getenv("LC_ALL")); }
                """);
        Callable<Result> launch = () -> {
            var command = new ProcessBuilder("sh", "-c", "./link run locale.c -- \"$(printf 'na\\303\\257ve')\"");
            command.directory(folder.toFile()).environment().put("LC_ALL", "C");
            return run(command, "");
        };

        int builds = 0;
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            for (Future<Result> result : pool.invokeAll(List.of(launch, launch, launch))) {
                assertEquals("naïve C", result.get().succeeded());
                if (result.get().err().contains("building")) builds++;
            }
        }
        assertEquals(1, builds);
        assertTrue(Files.exists(project.resolve("target/launcher/whet.aot")));
        assertEquals(new Result(0, "naïve C", ""), launch.call());
        compilesThroughTheServer(link);
        // Only the packaged jar has to find its layout library for itself.
        assertTrue(run(link, "explore", folder.resolve("locale.c"), "-o", "-")
                .succeeded()
                .endsWith("</html>\n"));

        Files.writeString(project.resolve("src/main/java/dev/whet/cli/Main.java"), "not Java");
        Result broken = run(link, "--version");
        broken.failed(70, "Main.java");
        assertEquals("", broken.out());
    }

    private void compilesThroughTheServer(Path launcher) throws Exception {
        Path runtime = Files.createDirectory(folder.resolve("run"));
        var command = new ProcessBuilder(launcher.toString(), "cc", "locale.c").directory(folder.toFile());
        command.environment().put("XDG_RUNTIME_DIR", runtime.toString());
        try {
            command.environment().put("WHET_SERVER", "off");
            run(command, "").succeeded();
            assertEquals(List.of(), ServerTest.serversUnder(runtime));
            command.environment().remove("WHET_SERVER");
            Files.delete(folder.resolve("a.out"));
            run(command, "").succeeded();
            assertEquals(1, ServerTest.serversUnder(runtime).size());
            assertTrue(run(folder.resolve("a.out"), "served").succeeded().startsWith("served"));
        } finally {
            ServerTest.serversUnder(runtime).forEach(ServerTest::kill);
        }
    }
}
