package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Drives gdb over a program built with `-g`, both from Whet's own object and through the assembler.
class DebuggerTest {
    private static final Path SOURCE = Path.of("src/test/resources/c/debug/shapes.c");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"shapes.o", "shapes.s"})
    void unoptimizedCodeShowsEveryVariable(String product) throws Exception {
        String session = debug(
                build("-O0", product),
                "break area; break " + line("inner") + "; run; backtrace; print *shape; next; next; info locals",
                "next; next; print precise; whatis box.corners; step; continue",
                "print rows; print table; next; print rows; print calls; print aligned; print large.words[39]",
                "print origin; print depth; print unit; print total; whatis total; print (Kind)0");
        assertInOrder(
                session,
                "Breakpoint 1, area (shape=0x",
                "// width",
                "in main (count=1, words=0x",
                "shapes.c:" + line("call"),
                "\"box\", kind = SQUARE, corners = {{x = 1, y = 2}, {x = 4, y = 6}}, filled = 1, layer = -7, {radius = 1.5",
                "// height",
                "// product",
                "width = 3\nheight = 4",
                "// brace",
                "// after",
                "= 2.5",
                "type = Point [2]",
                "tabulate (rows=2, columns=3, ",
                "// inner",
                "= 42\n",
                "= {{0, 1, 2}, {10, 11, 12}}",
                "// outer",
                "= 2\n",
                "= 41\n",
                "= 64\n",
                "= 99\n",
                "= {x = 1, y = 2}",
                "= 3\n",
                "= 1 + 2i",
                "= 49\n",
                "type = size_t",
                "= ROUND");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shapes.o", "shapes.s"})
    void optimizedCodeShowsLinesFunctionsAndGlobals(String product) throws Exception {
        String session = debug(build("-O2", product), "break " + line("height") + "; run; backtrace; print total");
        assertInOrder(session, "Breakpoint 1, area (", "// height", "in main (", "shapes.c:" + line("call"), "= 7\n");
    }

    @Test
    void aComplexIntegerShowsItsParts() throws Exception {
        Path source = Files.writeString(folder.resolve("a.c"), "_Complex int z = 3 + 4i; int main(void) {}");
        Path program = folder.resolve("a");
        whet("cc", "-g", source, "-o", program).succeeded();
        assertInOrder(debug(program, "print z"), "= {real = 3, imag = 4}");
    }

    /// elfutils takes the 64-bit relocation only in linked files.
    @Test
    void aThreadLocalHasA32BitOffset() throws Exception {
        build("-O0", "shapes.o");
        assertInOrder(
                run("readelf", "--relocs", "--wide", folder.resolve("shapes.o")).succeeded(), "R_X86_64_DTPOFF32");
    }

    @Test
    void aPrefixMapKeepsTheFolderOutOfTheObject() throws Exception {
        List<byte[]> objects = new ArrayList<>();
        for (String name : List.of("one", "another")) {
            Path source = Files.createDirectory(folder.resolve(name)).resolve("a.c");
            Files.writeString(source, "const char *file(void) { return __FILE__; }\n");
            Path object = folder.resolve(name + ".o");
            whet("cc", "-g", "-c", source, "-o", object, "-ffile-prefix-map=" + source.getParent() + "=/src")
                    .succeeded();
            objects.add(Files.readAllBytes(object));
        }
        assertArrayEquals(objects.get(0), objects.get(1));
        assertInOrder(
                run("readelf", "--debug-dump=info", folder.resolve("one.o")).succeeded(), "/src/a.c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"inlined.o", "inlined.s"})
    void inlinedCallsHaveFramesOfTheirOwn(String product) throws Exception {
        String session =
                debug(build("-O2", product), "break show; run; break printf; continue; backtrace; up; print shown");
        assertInOrder(
                session,
                "Breakpoint 1, show (",
                " show (",
                "inlined.c:12",
                " greet (",
                "inlined.c:16",
                " main (",
                "inlined.c:21",
                "= 6\n");
    }

    @Test
    void unoptimizedCodeKeepsWhatOnlyTheDebuggerUses() throws Exception {
        assertInOrder(debug(build("-O0", "inlined.o"), "break main; run; print twice(spare[3])"), "= 18\n");
    }

    private Path build(String level, String product) throws Exception {
        Path source = SOURCE.resolveSibling(product.replaceFirst(".$", "c"));
        Path program = folder.resolve("shapes");
        whet("cc", "-g", level, product.endsWith(".s") ? "-S" : "-c", source, "-o", folder.resolve(product))
                .succeeded();
        whet("cc", folder.resolve(product), "-o", program).succeeded();
        assertEquals(
                "", run("readelf", "--debug-dump=info,line,Ranges", program).err());
        return program;
    }

    private static String debug(Path program, String... commands) throws Exception {
        List<String> options = new ArrayList<>();
        for (String command : String.join("; ", commands).split("; ", -1)) {
            options.addAll(List.of("-ex", command));
        }
        return run("gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", options, program)
                .succeeded();
    }

    /// The number of the line whose comment is `word`.
    private static int line(String word) throws IOException {
        return (int) Files.readAllLines(SOURCE).stream()
                        .takeWhile(line -> !line.endsWith("// " + word))
                        .count()
                + 1;
    }

    private static void assertInOrder(String text, String... parts) {
        int from = 0;
        for (String part : parts) {
            int found = text.indexOf(part, from);
            assertTrue(found >= 0, () -> "'" + part + "' is missing from\n" + text);
            from = found + part.length();
        }
    }
}
