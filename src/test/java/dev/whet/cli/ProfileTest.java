package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import dev.whet.ir.text.IrPrinter;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `-fprofile-generate` and `-fprofile-use`.
class ProfileTest {
    private static final String MAIN = """
            int atoi(const char *), classify(int);
            int main(int count, char **words) {
                int sum = 0;
                for (int i = atoi(words[1]); i > 0; i--) sum += classify(atoi(words[2]));
                return sum & 1;
            }
            """;

    private static final String CLASSIFY = "int classify(int x) { if (x > 5) return 2; return 4; }";

    @TempDir
    Path folder;

    @Test
    void countsAddUpOverRunsAndFilesAtAnyLevel() throws Exception {
        Path main = write("main.c", MAIN);
        Path classify = write("classify.c", CLASSIFY);
        instrument("-O0", main, classify);
        run(program(), "30", "9").succeeded();
        instrument("-O2", "-g", main, classify);
        run(program(), "10", "1").succeeded();
        assertEquals(List.of(0.75f, 0.25f), weights(classify));
        assertEquals(List.of(40 / 42f, 2 / 42f), weights(main));
        assertEquals("", use(main, classify, "-o", program()).err());
    }

    @Test
    void runsAtTheSameTimeLoseNothing() throws Exception {
        Path classify = write("classify.c", CLASSIFY);
        instrument("-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror", write("main.c", MAIN), classify);
        run("sh", "-c", "for x in 9 1 1 1 9 1 1 1; do \"$0\" 5 $x & done; wait", program())
                .succeeded();
        assertEquals(List.of(0.25f, 0.75f), weights(classify));
    }

    /// The file was written by version 1 of the format, after 30 runs of one branch and 10 of the other.
    @Test
    void storedProfilesStayReadable() throws Exception {
        Files.copy(Path.of("src/test/resources/profiles/version-1.profile"), profile());
        assertEquals(List.of(0.75f, 0.25f), weights(Path.of("src/test/resources/profiles/classify.wir")));
    }

    @Test
    void aChangedFunctionIsLeftToEstimation() throws Exception {
        Path classify = write("classify.c", CLASSIFY);
        instrument(write("main.c", MAIN), classify);
        run(program(), "30", "9").succeeded();
        write("classify.c", "// A comment moves the code, and changes nothing.\n" + CLASSIFY);
        assertEquals(2, weights(classify).size());
        write("classify.c", CLASSIFY.replace(">", "<"));
        assertIgnored(classify, "classify.c:1:5: warning: the profile of 'classify' is stale");
        assertIgnored(write("other.c", CLASSIFY), "has no counts for");
    }

    @Test
    void aDamagedProfileIsNeitherTrustedNorOverwritten() throws Exception {
        Path classify = write("classify.c", CLASSIFY);
        assertIgnored(classify, "there is no such file");
        instrument(write("main.c", MAIN), classify);
        run(program(), "30", "9").succeeded();
        byte[] sound = Files.readAllBytes(profile());
        for (int at = 16; at < sound.length; at += 13) {
            byte[] flipped = sound.clone();
            flipped[at] ^= 4;
            Files.write(profile(), flipped);
            assertIgnored(classify, "it is damaged");
        }
        Files.write(profile(), Arrays.copyOf(sound, sound.length - 8));
        assertIgnored(classify, "it is damaged");
        sound[8] = 9;
        Files.write(profile(), sound);
        assertIgnored(classify, "its format is version 9");

        Files.writeString(profile(), "some other file\n");
        assertIgnored(classify, "it is not one of Whet's profiles");
        run(program(), "1", "1").failed(0, "no counts were saved");
        assertEquals("some other file\n", Files.readString(profile()));
    }

    @Test
    void countsDecideWhatIsInlinedPromotedAndVectorized() throws Exception {
        Path source = write("a.c", """
                #define MIX x = x * 31 + (x >> 3) ^ y; y += x >> 5;
                #define BODY MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX MIX
                unsigned large(unsigned x, unsigned y) { BODY return y; }
                unsigned small(unsigned x, unsigned y) { return x * y + x / y - (x ^ y) * 3 + (x >> y) * 9; }
                unsigned other(unsigned x, unsigned y) { return x - y; }
                unsigned (*table[])(unsigned, unsigned) = {small, other};
                int cells[4096];
                __attribute__((noinline)) void brief(int n) { for (int i = 0; i < n; i++) cells[i] += 3; }
                __attribute__((noinline)) void lengthy(int n) { for (int i = 0; i < n; i++) cells[i] = cells[i] > 99 ? 9 : i; }
                int printf(const char *, ...);
                int main(int count, char **words) {
                    unsigned sum = 0;
                    for (int i = 0; i < 100000; i++) {
                        sum += large(sum, i) + table[count > 1 || i % 10 == 0](sum, i + 1);
                        if (count > 2) sum += small(sum, count);
                        brief(count + 1);
                    }
                    lengthy(4000 + count);
                    printf("%u %u %d\\n", sum, large(sum, 1), cells[1]);
                }
                """);
        instrument("-O2", source);
        String trained = run(program()).succeeded();
        Files.copy(program(), folder.resolve("counting"), StandardCopyOption.COPY_ATTRIBUTES);
        String remarks = use(source, "--remarks", "-o", program()).err();
        for (String expected : List.of(
                ":14:\\d+: optimized: inlined 'large'",
                ":19:\\d+: missed: did not inline 'large'",
                ":15:\\d+: missed: did not inline 'small' because the call rarely runs",
                ":14:\\d+: optimized: called 'small' directly",
                ":14:\\d+: optimized: inlined 'small'",
                ":8:\\d+: missed: did not vectorize the loop because it was short",
                ":9:\\d+: optimized: vectorized")) {
            assertTrue(remarks.lines().anyMatch(line -> line.matches(".*" + expected + ".*")), expected);
        }
        assertEquals(trained, run(program()).succeeded());
        assertEquals(run(folder.resolve("counting"), "a", "b"), run(program(), "a", "b"));
    }

    @Test
    void weightsSurviveInliningAndDecideLayout() throws Exception {
        Path source = write("a.c", """
                int puts(const char *), putchar(int);
                static void report(int x) { if (x != 7) puts("rare"); else putchar('.'); }
                int main(int count, char **words) {
                    for (int i = 0; i < 500; i++) report(i < count ? i : 7 * count);
                }
                """);
        instrument("-O2", source);
        run(program()).succeeded();
        String guessed = whet("cc", "-O2", "-S", "-o", "-", source).succeeded();
        String measured = use(source, "-S", "-o", "-").succeeded();
        assertTrue(guessed.indexOf("puts") < guessed.indexOf("\tret"), guessed);
        assertTrue(measured.indexOf("puts") > measured.indexOf("\tret"), measured);
    }

    @Test
    void aDominantCaseIsTestedBeforeTheTable() throws Exception {
        Path source = write("a.c", """
                int putchar(int);
                int main(int count, char **words) {
                    for (int i = 0; i < 500; i++) {
                        switch (i % 50 == 0 ? 70 + i / 50 : 72 + count) {
                        case 70: putchar('a'); break;
                        case 71: putchar(i); break;
                        case 72: putchar(i + 1); break;
                        case 73: putchar(count); break;
                        case 74: putchar(count + i); break;
                        case 75: putchar(count * i); break;
                        }
                    }
                }
                """);
        instrument("-O2", source);
        String trained = run(program()).succeeded();
        assertFalse(whet("cc", "-O2", "-S", "-o", "-", source).succeeded().contains("cmpl $73"));
        assertTrue(use(source, "-S", "-o", "-").succeeded().contains("cmpl $73"));
        use(source, "-o", program()).succeeded();
        assertEquals(trained, run(program()).succeeded());
    }

    private void assertIgnored(Path source, String warning) {
        Result result = use(source, "-S", "-o", "-");
        result.failed(0, warning);
        assertEquals(whet("cc", "-O2", "-S", "-o", "-", source).out(), result.out());
    }

    /// The weights that the profile gives a file's edges, in the order of its code.
    private List<Float> weights(Path source) throws IOException {
        var whet = new Whet(new Options().passes(List.of()).useProfile(profile()), Assertions::fail);
        Language language = Language.ofFile(source.toString()).orElseThrow();
        String ir = IrPrinter.print(whet.open(SourceFile.read(source), language).optimized());
        return Pattern.compile("weight\\((.*?)\\)")
                .matcher(ir)
                .results()
                .map(match -> Float.valueOf(match.group(1)))
                .toList();
    }

    private void instrument(Object... arguments) {
        whet("cc", "-fprofile-generate=" + profile(), List.of(arguments), "-o", program())
                .succeeded();
    }

    private Result use(Object... arguments) {
        return whet("cc", "-O2", "-fprofile-use=" + folder, List.of(arguments));
    }

    private Path profile() {
        return folder.resolve("whet.profile");
    }

    private Path program() {
        return folder.resolve("program");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
