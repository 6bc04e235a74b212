package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.filesIn;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whetProcess;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// The examples compile without a warning, and print what they print under gcc.
class ExamplesTest {
    @TempDir
    Path folder;

    static List<Path> examples() throws IOException {
        return filesIn("examples", ".c");
    }

    @ParameterizedTest
    @MethodSource("examples")
    void runsAsUnderGcc(Path example) throws Exception {
        assertEquals(new Result(0, buildAndRunWithGcc(folder, example), ""), run(whetProcess("run", example), ""));
    }
}
