package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// An output that cannot or must not be written gives a clear error, and no file is lost.
class OutputFaultsTest {
    private static final Map<String, String> FILES = Map.of(
            "a.c", "#include \"a.h\"\nint main(void) { return ZERO; }\n",
            "b.c", "#include \"b.h\"\n",
            "a.h", "#define ZERO 0\n",
            "b.h", "int other;\n",
            "a.s", "nop\n",
            "a.d", "program p;\n#include \"b.d\"\nbegin x := 1 end.\n",
            "b.d", "var x : integer;\n",
            "a.minic", "int main() { print(1); }\n",
            "a.rules", "whet-rules 1\n",
            "flags", "-O1\n");

    private @TempDir Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        for (var file : FILES.entrySet()) Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }

    /// In these commands, `./` starts the name of a file in the test's folder.
    private List<String> words(String command) {
        return Stream.of(command.split(" "))
                .map(word -> word.replace("./", folder + "/"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.c     | cc ./a.c -o
            a.c     | cc -c ./a.c -o
            a.c     | cc -E ./a.c -o
            a.c     | cc -M ./a.c -MF
            a.s     | cc -c ./a.s -o
            a.h     | cc -S ./a.c -o
            a.h     | cc -M ./a.c -MF
            b.h     | cc -c -isystem ./ -include b.h ./a.c -o
            b.h     | cc -T ./b.h ./a.c -o
            b.h     | cc -O2 ./a.c ./b.c -o
            a.rules | cc -c --rules ./a.rules ./a.c -o
            flags   | cc -c @./flags ./a.c -o
            a.c     | opt ./a.c -o
            a.h     | opt ./a.c -o
            b.d     | opt ./a.d -o
            a.rules | opt --rules ./a.rules ./a.c -o
            a.c     | explore ./a.c -o
            a.h     | explore ./a.c -o
            a.d     | diesel ./a.d -o
            b.d     | diesel ./a.d -o
            a.minic | c2ir ./a.minic -o
            """)
    void neverOverwritesWhatItReads(String victim, String command) throws IOException {
        Path file = folder.resolve(victim);
        Path soft = Files.createSymbolicLink(folder.resolve("soft"), file);
        Path hard = Files.createLink(folder.resolve("hard"), file);
        for (Path output : List.of(file, soft, hard)) {
            whet(words(command), output).failed(2, "would overwrite the input");
            assertEquals(FILES.get(victim), Files.readString(file));
        }
    }

    @Test
    void aFailedLinkLeavesTheOldProgram() throws IOException {
        Path program = Files.writeString(folder.resolve("program"), "old");
        whet(words("cc ./b.c -o"), program).failed(1, "linking failed");
        assertEquals("old", Files.readString(program));

        whet(words("cc ./a.c -o"), program).succeeded();
        assertTrue(Files.isExecutable(program));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(FILES.size() + 1, files.count());
        }
    }

    @Test
    void neverOverwritesItsStandardInput() throws Exception {
        Path file = folder.resolve("b.h");
        Process process = Commands.whetProcess("cc", "-E", "-", "-o", file)
                .redirectInput(file.toFile())
                .start();
        assertEquals(2, process.waitFor());
        assertEquals(FILES.get("b.h"), Files.readString(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cc -c ./a.c -o", "cc -E ./a.c -o", "cc -M ./a.c -MF", "opt ./a.c -o", "c2ir ./a.minic -o"})
    void namesTheFileThatCannotBeWritten(String command) {
        whet(words(command), "/dev/full").failed(1, "cannot write '/dev/full': No space left on device");
        whet(words(command), folder.resolve("absent/out")).failed(1, "absent/out': No such file or directory");
        whet(words(command), folder).failed(1, "cannot write '" + folder + "': Is a directory");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--help",
                "opt --help",
                "cc --version",
                "cc -E ./a.c",
                "opt ./a.c",
                "stages",
                "analyze ./a.c --show=live",
                "compare --lang=minic ./a.minic",
                "run --interpret --lang=minic ./a.minic",
                "nearly-cc ./a.c",
                "c2ir ./a.minic"
            })
    void reportsAFullStandardOutput(String command) throws IOException {
        var errors = new ByteArrayOutputStream();
        try (OutputStream full = Files.newOutputStream(Path.of("/dev/full"))) {
            var streams = new Streams(InputStream.nullInputStream(), full, System.err).withErrorsTo(errors);
            int status = Main.run(words(command), streams);
            assertEquals(1, status, errors.toString(StandardCharsets.UTF_8));
        }
        assertEquals(1, errors.toString(StandardCharsets.UTF_8).lines().count());
    }

    @Test
    void reportsAClosedPipe() throws Exception {
        Process process = Commands.whetProcess("cc", "-E", "-").start();
        process.getInputStream().close();
        process.getOutputStream().close();
        assertEquals(
                "whet: error: cannot write to standard output: Broken pipe\n",
                new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
        assertEquals(1, process.waitFor());
    }
}
