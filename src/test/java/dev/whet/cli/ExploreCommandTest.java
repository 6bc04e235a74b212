package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Checks the data in the pages of `whet explore` against the other commands. [ExplorerPageTest] uses a browser.
class ExploreCommandTest {
    private static final String TILES = "examples/tutorial/tiles.c";
    private static final String TILES_INPUT = "examples/tutorial/tiles.in";

    @TempDir
    Path folder;

    /// The index, and then each function.
    private static List<JsonObject> explore(Object... arguments) throws IOException {
        Commands.Result result = whet(Stream.concat(Stream.of("explore", "-o", "-"), Stream.of(arguments))
                .toArray());
        assertEquals(0, result.status(), result.err());
        List<JsonObject> parts = new ArrayList<>();
        for (var packed = Pattern.compile("application/gzip\">([^<]*)<").matcher(result.out()); packed.find(); ) {
            try (var in = new GZIPInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(packed.group(1))))) {
                parts.add(JsonParser.parseString(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                        .getAsJsonObject());
            }
        }
        return parts;
    }

    private static List<JsonObject> list(JsonObject owner, String member) {
        return owner.getAsJsonArray(member).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    private static List<String> strings(List<JsonObject> objects, String member) {
        return objects.stream()
                .filter(each -> each.has(member))
                .map(each -> each.get(member).getAsString())
                .toList();
    }

    /// The texts of a snapshot's rows, but for those with one mark.
    private static List<String> rows(JsonObject trace, JsonObject snapshot, char without) {
        List<String> texts = strings(list(trace, "rows"), "text");
        JsonArray rows = snapshot.getAsJsonArray("rows");
        String marks = snapshot.get("marks").getAsString();
        return IntStream.range(0, rows.size())
                .filter(i -> marks.charAt(i) != without)
                .mapToObj(i -> texts.get(rows.get(i).getAsInt()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "examples/primes.c, c",
        "examples/primes.d, diesel",
        "examples/tutorial/twice.tac, tac",
        TILES + ", minic"
    })
    void diffsLeadFromTheSourceToTheCodeThatIsCompiled(String file, String language) throws IOException {
        String assembly = whet("opt", "-O2", "--target=assembly", "--lang", language, file)
                .out()
                .replace("\t", "  ");
        List<JsonObject> parts = explore(file, "--lang", language);
        int assembled = 0;
        for (JsonObject function : parts.subList(1, parts.size())) {
            JsonObject trace = list(function, "traces").getFirst();
            List<JsonObject> snapshots = list(trace, "snapshots");
            for (int i = 1; i < snapshots.size(); i++) assertIsDiff(trace, snapshots.get(i - 1), snapshots.get(i));
            if (trace.get("removedBy").getAsInt() >= 0) continue;
            List<String> code = rows(trace, snapshots.getLast(), '-');
            String body = String.join("\n", code.subList(1, code.size()));
            assertTrue(assembly.contains(body), body);
            assembled++;
        }
        assertEquals(assembly.split("\\.cfi_startproc", -1).length - 1, assembled);
    }

    /// Blocks may move, so the order of the rows is not compared.
    private static void assertIsDiff(JsonObject trace, JsonObject before, JsonObject after) {
        assertNotEquals(rows(trace, before, '-'), rows(trace, after, '-'));
        if (!before.get("form").equals(after.get("form"))) return;
        assertEquals(
                rows(trace, before, '-').stream().sorted().toList(),
                rows(trace, after, '+').stream().sorted().toList());
    }

    @Test
    void evaluationsAreThoseThatCompareCounts() throws IOException {
        JsonObject index = explore(TILES, "--lang=minic", "--passes=pre", "--against=gcse", "--input", TILES_INPUT)
                .getFirst();
        List<List<String>> charts = list(index, "pipelines").stream()
                .map(pipeline -> strings(list(pipeline, "stages"), "evaluations"))
                .toList();
        assertEquals(List.of(List.of("107", "92"), List.of("107", "97")), charts);
    }

    @Test
    void aNativeRunGetsItsInputAndArguments() throws IOException {
        Path source = Files.writeString(folder.resolve("count.c"), """
                int getchar(void), putchar(int);
                int main(int argc, char **argv) {
                    while (getchar() >= 0)
                        for (int i = 0; i < argc; i++) putchar('x');
                    return 3;
                }
                """);
        Path input = Files.writeString(folder.resolve("input"), "seven!\n");
        JsonObject trace = list(
                        explore(source, "-O0", "--input", input, "--", "a", "b").getLast(), "traces")
                .getFirst();
        List<JsonObject> snapshots = list(trace, "snapshots");
        assertEquals(Set.of("1", "8", "7", "28", "21"), Set.copyOf(strings(list(snapshots.get(1), "blocks"), "count")));
        assertTrue(strings(list(snapshots.getLast(), "blocks"), "count").contains("21"));
    }

    @Test
    void lineEndsAndAByteOrderMarkChangeNothing() throws IOException {
        String text = "int f(int x) {\n\treturn x * 8; // é\n}";
        Path source = folder.resolve("f.c");
        List<JsonObject> clean = explore(Files.writeString(source, text + "\n"));
        assertEquals(List.of(text.split("\n")), strings(list(clean.getLast(), "source"), "text"));
        assertEquals(clean, explore(Files.writeString(source, "\uFEFF" + text.replace("\n", "\r\n"))));
    }

    @Test
    void aDieselRoutineGoesByItsOwnNameAndStartsAsATree() throws IOException {
        List<JsonObject> parts = explore("examples/primes.d", "-O0", "--function=cross_out");
        assertEquals(List.of("CROSS_OUT"), strings(list(parts.getFirst(), "functions"), "name"));
        JsonObject root =
                list(list(parts.getLast(), "traces").getFirst(), "rows").getFirst();
        assertEquals("Block (CROSS_OUT)", root.get("text").getAsString());
    }

    @Test
    void aChosenFunctionIsAsItIsAmongAll() throws IOException {
        List<JsonObject> all = explore("examples/primes.c");
        List<JsonObject> one = explore("examples/primes.c", "--function=main");
        assertEquals(List.of("main"), strings(list(one.getFirst(), "functions"), "name"));
        assertEquals(
                all.get(1 + strings(list(all.getFirst(), "functions"), "name").indexOf("main")), one.getLast());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            int main() { return x; }            | -O1               | 1 | bad.c:1:21: error:
            int main() { return 0; }            | --function=mian   | 2 | did you mean 'main'
            int main() { return 0; }            | --against=gnv     | 2 | did you mean 'gvn'
            int x;                              | -O1               | 1 | has no function to show
            int f() { return 0; }               | --input=/dev/null | 1 | has no 'main' to run
            int main() { __builtin_trap(); }    | --input=/dev/null | 1 | the program saved no counts
            int pause(); int main() { pause(); } | --input=/dev/null | 1 | had not ended after 1 s
            """)
    void aFailureIsExplainedAndLeavesNoPage(String text, String option, int status, String message) throws IOException {
        Path page = folder.resolve("page.html");
        String patience = message.contains("1 s") ? "1" : "60";
        Commands.Result result = whet(
                "explore",
                Files.writeString(folder.resolve("bad.c"), text),
                option,
                "--max-seconds",
                patience,
                "-o",
                page);
        assertEquals(status, result.status(), result.err());
        assertTrue(result.err().contains(message), result.err());
        assertFalse(Files.exists(page));
    }

    @Test
    void aLargeFileNeedsAChoiceOfFunctions() throws IOException {
        Path source = Files.writeString(
                folder.resolve("large.c"), "void g(void); void f(void) {" + "g();".repeat(20_000) + "}");
        Commands.Result result = whet("explore", source, "-o", "-");
        assertEquals(2, result.status());
        assertTrue(result.err().contains("choose some with --function"), result.err());
    }
}
