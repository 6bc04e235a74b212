package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.filesIn;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static dev.whet.cli.Commands.whetProcess;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Each `c/run/NAME.c` must print `NAME.expected` and exit with 0, however it is run. A file that says
/// `// native only` is not interpreted. A first line `// options: ...` adds to the command line.
/// `-Dprograms=TEXT` keeps only the files with that text in their names.
class ProgramsTest {
    private static final String OPTIONS = "// options: ";

    @TempDir
    Path folder;

    static Stream<Path> programs() throws IOException {
        return filesIn("src/test/resources/c/run", ".c").stream()
                .filter(file -> file.getFileName().toString().contains(System.getProperty("programs", "")));
    }

    static Stream<Path> interpretable() throws IOException {
        List<Path> programs = new ArrayList<>();
        for (Path program : programs().toList()) {
            if (!Commands.read(program).contains("// native only")) programs.add(program);
        }
        return programs.stream();
    }

    @ParameterizedTest
    @MethodSource("programs")
    void unoptimized(Path program) throws Exception {
        check(program, buildAndRun(folder, "-O0", program, options(program)));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void optimized(Path program) throws Exception {
        check(program, buildAndRun(folder, "-O2", program, options(program)));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void throughAssembly(Path program) throws Exception {
        Path assembly = folder.resolve("program.s");
        whet("cc", "-O1", "-fPIC", "-S", program, options(program), "-o", assembly)
                .succeeded();
        check(program, buildAndRun(folder, assembly, options(program)));
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("interpretable")
    void interpreted(Path program) throws Exception {
        check(program, run(whetProcess("run", "--interpret", program), "").succeeded());
    }

    private static List<String> options(Path program) throws IOException {
        String first = Commands.read(program).lines().findFirst().orElseThrow();
        return first.startsWith(OPTIONS)
                ? List.of(first.substring(OPTIONS.length()).split(" "))
                : List.of();
    }

    private static void check(Path program, String output) throws IOException {
        Path expected = program.resolveSibling(Inputs.withExtension(program, ".expected"));
        assertEquals(Commands.read(expected), output, program.toString());
    }
}
