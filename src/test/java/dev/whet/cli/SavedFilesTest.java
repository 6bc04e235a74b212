package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// However an editor saves a file, each reader gives the clean file's result or says what to change.
class SavedFilesTest {
    /// A file with a comment, and the command that reads it from `FILE`.
    enum Reader {
        C("a.c", "opt -O2 FILE", """
                // café
                #define TWICE(x) \\
                    ((x) * 2)
                #if TWICE(1) == 2
                int f(int x) { return TWICE(x) + __LINE__ + sizeof "a\\
                b"; }
                #endif
                """),
        DIESEL("a.d", "opt -O2 FILE", """
                program p; { café }
                #include "stdio.d"
                #define N 7
                begin
                    write_int(N) // café
                end.
                """),
        MINI_C("a.minic", "c2ir FILE", """
                # café
                int main() {
                    print(7); // café
                }
                """),
        MIL("a.mil", "opt FILE", """
                . x # café
                    .< x
                .> x
                """),
        TAC("a.tac", "opt -O2 FILE", """
                # live: y
                x := a + 1 # café
                    y := x * 2
                """),
        WIR("a.wir", "opt FILE", """
                whet-ir 1
                ; café
                function @f(i32 %x) -> i32 {
                    return %x
                }
                """),
        RULES("a.rules", "opt --rules FILE -O2 examples/extending/triple.c", """
                whet-rules 1
                ; café
                times-five: (mul x 3)
                    => (mul x 5)
                """),
        RESPONSE_FILE("flags", "cc @FILE", """
                -E -dM
                    "-DA=1 + 2" -DB=\\
                3
                examples/extending/triple.c
                """);

        private final String name;
        private final String command;
        private final String text;

        Reader(String name, String command, String text) {
            this.name = name;
            this.command = command;
            this.text = text;
        }
    }

    private @TempDir Path folder;

    @ParameterizedTest
    @EnumSource
    void givesTheCleanFilesResult(Reader reader) throws IOException {
        String clean = read(reader, text -> text, StandardCharsets.UTF_8).succeeded();
        assertFalse(clean.isBlank());
        Map<String, UnaryOperator<String>> changes = Map.of(
                "CRLF", text -> text.replace("\n", "\r\n"),
                "a byte order mark", text -> "\uFEFF" + text,
                "tabs", text -> text.replace("    ", "\t"),
                "no last newline", String::stripTrailing);
        for (var change : changes.entrySet()) {
            assertEquals(
                    clean,
                    read(reader, change.getValue(), StandardCharsets.UTF_8).succeeded(),
                    change.getKey());
        }
        assertEquals(
                clean, read(reader, text -> text, StandardCharsets.ISO_8859_1).succeeded(), "Latin-1");
    }

    @ParameterizedTest
    @EnumSource
    void namesUtf16(Reader reader) throws IOException {
        for (Charset encoding : List.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            read(reader, text -> "\uFEFF" + text, encoding).failed(1, reader.name + "' is encoded in UTF-16");
        }
    }

    @Test
    void keepsLatin1BytesInStrings() throws Exception {
        String program = "int printf(); int main() { printf(\"%zu %hhx\", sizeof \"é\", *\"é\"); }";
        Path file = Files.writeString(folder.resolve("a.c"), program, StandardCharsets.ISO_8859_1);
        assertEquals("2 e9", Commands.buildAndRun(folder, "-w", file));
    }

    @Test
    void refusesLatin1BytesThatWouldBeLost() throws IOException {
        read(Reader.TAC, _ -> "é := 1\nè := 2\n", StandardCharsets.ISO_8859_1).failed(1, "not valid UTF-8");
        read(Reader.RESPONSE_FILE, text -> "-DNAME=é " + text, StandardCharsets.ISO_8859_1)
                .failed(2, "not valid UTF-8");
    }

    private Commands.Result read(Reader reader, UnaryOperator<String> change, Charset encoding) throws IOException {
        Path file = Files.createDirectories(folder.resolve("my files")).resolve(reader.name);
        Files.writeString(file, change.apply(reader.text), encoding);
        return whet(Stream.of(reader.command.split(" "))
                .map(word -> word.replace("FILE", file.toString()))
                .toList());
    }
}
