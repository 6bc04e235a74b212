package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whetProcess;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// How `whet run --interpret` ends.
class InterpretTest {
    @TempDir
    Path folder;

    private ProcessBuilder interpret(String body) throws IOException {
        Path source = Files.writeString(folder.resolve("test.c"), """
                #include <assert.h>
                #include <stdio.h>
                #include <stdlib.h>
                int main(int argc, char **argv) {
                    printf("buffered");
                    BODY
                }
                """.replace("BODY", body));
        return whetProcess("run", "--interpret", source);
    }

    @Test
    void aFaultHasItsPositionAndTheStatusOfItsSignal() throws Exception {
        Result result = run(interpret("return 1 / (argc - 1);"), "");
        result.failed(136, "test.c:6:14: error: division by zero");
        assertEquals("buffered", result.out());
    }

    @Test
    void aFailedAssertionAborts() throws Exception {
        Result result = run(interpret("assert(argc == 2);"), "");
        result.failed(134, "test.c:6: main: Assertion `argc == 2' failed.");
        assertEquals("buffered", result.out());
    }

    @Test
    void exitingAtOnceDropsWhatIsBuffered() throws Exception {
        assertEquals(new Result(3, "", ""), run(interpret("_Exit(3);"), ""));
    }

    @Test
    void aLongDoubleFromTheLibraryIsRefused() throws Exception {
        run(interpret("return strtold(argv[0], 0);"), "").failed(1, "cannot call 'strtold'");
    }

    @Test
    void aClosedPipeEndsTheProgram() throws Exception {
        Process process = interpret("for (;;) puts(\"more\");").start();
        try {
            process.getInputStream().close();
            assertEquals(128 + 13, process.onExit().get(1, TimeUnit.MINUTES).exitValue());
        } finally {
            process.destroyForcibly();
        }
    }
}
