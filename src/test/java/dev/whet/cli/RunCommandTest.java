package dev.whet.cli;

import static dev.whet.cli.Commands.filesIn;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static dev.whet.cli.Commands.whetProcess;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// `whet run`.
class RunCommandTest {
    @TempDir
    Path folder;

    private Path echo;

    @BeforeEach
    void writeProgram() throws IOException {
        echo = Files.writeString(folder.resolve("echo.c"), """
                #include <math.h>
                #include <stdio.h>
                int main(int argc, char **argv) {
                    for (int c; (c = getchar()) != EOF;) putchar(c);
                    for (int i = 1; i < argc; i++) fprintf(stderr, "[%s]", argv[i]);
                    return (int)cbrt(argc * 250.0 + 1);
                }
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2", "--interpret"})
    void streamsArgumentsAndStatusAreThePrograms(String option) throws Exception {
        ProcessBuilder command = whetProcess("run", echo, option, "--", "--help", "two words", "@" + echo);
        command.environment().put("TMPDIR", folder.toString());
        assertEquals(new Result(10, "typed\n", "[--help][two words][@" + echo + "]"), run(command, "typed\n"));
        assertEquals(List.of(echo), filesIn(folder.toString(), ""));
    }

    @Test
    void needsNoOptions() throws Exception {
        assertEquals(new Result(9, "typed", "[-O0][--]"), run(whetProcess("run", echo, "--", "-O0", "--"), "typed"));
        whet("run", folder.resolve("missing.c")).failed(1, "cannot read");
    }

    @Test
    void interpretsAndSaysSoWithoutALinker() throws Exception {
        ProcessBuilder command = whetProcess("run", echo);
        command.environment().put("PATH", folder.toString());
        Result result = run(command, "typed\n");
        result.failed(6, "interpreting, because there is no 'cc'");
        assertEquals("typed\n", result.out());
    }

    @Test
    void aSignalGivesTheShellsStatus() throws Exception {
        Files.writeString(echo, "#include <signal.h>\nint main(void) { raise(SIGTERM); }");
        assertEquals(128 + 15, run(whetProcess("run", echo), "").status());
    }

    @Test
    void stoppingWhetStopsTheProgramAndCleansUp() throws Exception {
        Files.writeString(echo, "#include <unistd.h>\nint main(void) { write(1, \"!\", 1); pause(); }");
        ProcessBuilder command = whetProcess("run", echo);
        command.environment().put("TMPDIR", folder.toString());
        Process whet = command.start();
        assertEquals('!', whet.getInputStream().read());
        ProcessHandle program = whet.children().findFirst().orElseThrow();

        whet.destroy();
        whet.waitFor();
        program.onExit().get(1, TimeUnit.MINUTES);
        assertEquals(List.of(echo), filesIn(folder.toString(), ""));
    }

    @Test
    void badInputDoesNotRun() throws Exception {
        whet("run", Files.writeString(echo, "int main(void) { return x; }")).failed(1, "echo.c:1:25: error:");
        whet("run", folder.resolve("notes.txt")).failed(2, "--lang");
        whet("run", "--lang=c", folder).failed(1, "cannot read");
    }
}
