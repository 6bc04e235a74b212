package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static dev.whet.cli.Commands.whetWithInput;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// MIL, three-address code and Mini C through the commands. In the programs here, ` ~ ` separates lines.
class TeachingCommandsTest {
    private static final String TILES = "examples/tutorial/tiles.c";

    private final Path folder;

    TeachingCommandsTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private Path write(String name, String lines) throws IOException {
        return Files.writeString(folder.resolve(name), lines.replace(" ~ ", "\n") + "\n");
    }

    private static String flat(String text) {
        return String.join(
                " ~ ",
                text.lines()
                        .filter(line -> !line.isBlank())
                        .map(line -> line.strip().replace('\t', ' '))
                        .toList());
    }

    private static String interpret(Path file, String input, Object... options) {
        return flat(whetWithInput(input, "run", "--interpret", file, List.of(options))
                .succeeded());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a.mil | . x ~ + x, y, 1                        | 2:6: error: 'y' is not declared
            a.mil | : here ~ := hear                       | 2:4: error: there is no label 'hear'
            a.mil | : L ~ : L                              | 2:3: error: the label 'L' is already defined
            a.mil | . x ~ . x                              | 2:3: error: 'x' is already declared
            a.mil | . x ~ + x, 1                           | 2:1: error: '+' takes 3 operands, not 2
            a.mil | . x ~ = 3, x                           | 2:3: error: '3' is not a name
            a.mil | .[] A, 3 ~ .> A                        | 2:4: error: 'A' is an array
            a.mil | .[] A, 0                               | 1:8: error: an array has from 1
            a.mil | .> 2147483648                          | 1:4: error: '2147483648' is not a 32-bit integer
            a.mil | add x                                  | 1:1: error: 'add' is not a MIL instruction
            a.mil | ret 1                                  | 1:1: error: 'ret' belongs in a function
            a.mil | func f ~ endfunc                       | there is no function 'main'
            a.mil | func main ~ . x ~ call g, x ~ endfunc  | 3:6: error: there is no function 'g'
            a.mil | func main ~ . x                        | 1:1: error: this function has no 'endfunc'
            a.tac | x := 1 < 2                             | 1:8: error: expected one of + - * / %
            a.tac | x = 1                                  | 1:3: error: expected ':=' or ':'
            a.tac | main: ~ jump out                       | 2:6: error: there is no label 'out' in this procedure
            """)
    void aWrongProgramGetsItsPlaceAndCause(String name, String text, String message) throws IOException {
        whet("opt", write(name, text)).failed(1, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a.mil | . x ~ .> 7 ~ % x, 1, x                 | ""    | 3:1: error: division by zero
            a.mil | .[] A, 900 ~ .> 7 ~ .[]> A, -1         | ""    | 3:1: error: index -1 is out of range: 'A' goes from 0 to 899
            a.mil | . x ~ .< x ~ .> x ~ .< x               | 7     | 4:1: error: there is no more input to read
            a.mil | . x ~ .< x ~ .> x ~ .< x               | 7 1.5 | 4:1: error: the input is not a 32-bit integer
            a.mil | . x ~ .< x ~ .> x ~ .< x               | 7 2147483648 | 4:1: error: the input is not a 32-bit integer
            a.mil | func main ~ .> 7 ~ .> $1 ~ endfunc     | ""    | 3:1: error: the call passed no argument $1
            a.mil | func f ~ . x ~ call f, x ~ endfunc ~ func main ~ . x ~ .> 7 ~ call f, x ~ endfunc | "" | 3:1: error: calls are nested more than 100000 deep
            a.tac | main: arg0 := 7 ~ call print ~ call puts | ""  | 3:1: error: 'puts' is external, so it cannot be run
            a.tac | main: arg0 := 7 ~ call print ~ call arg0 | ""  | 3:1: error: the value that is called is not a procedure
            """)
    void aFailedRunSaysTheSameNativelyAndInterpreted(String name, String text, String input, String message)
            throws IOException, InterruptedException {
        Path file = write(name, text);
        var expected = new Commands.Result(1, "7\n", file + ":" + message + "\n");
        assertEquals(expected, whetWithInput(input, "run", "--interpret", file));
        whet("cc", "-O2", "-o", folder.resolve("program"), file).succeeded();
        assertEquals(
                expected,
                Commands.run(new ProcessBuilder(folder.resolve("program").toString()), input));
    }

    @Test
    void theLeastIntegerOverMinusOneWraps() throws IOException, InterruptedException {
        Path file = write("a.mil", ". a ~ . b ~ . c ~ .< a ~ .< b ~ / c, a, b ~ .> c ~ % c, a, b ~ .> c");
        assertEquals("-2147483648 ~ 0", interpret(file, "-2147483648 -1"));
        assertEquals(
                "-2147483648\n0\n",
                Commands.run(Commands.whetProcess("run", file), "-2147483648 -1")
                        .succeeded());
    }

    @Test
    void untidyTextReadsAsTheTidyDoes() throws IOException {
        Path file = Files.writeString(
                folder.resolve("A.MIL"),
                "\uFEFF.\u00A0größe # one\r\nBB1\r\n:L\r\n\t+ größe größe,1 ; two\r\n.>größe // three");
        assertEquals(
                ". größe ~ : L ~ + größe, größe, 1 ~ .> größe",
                flat(whet("opt", file).succeeded()));
    }

    @Test
    void milWithFunctionsIsWrittenAsItWasRead() throws IOException {
        String text = "func f ~ . a ~ + a, $0, $1 ~ . b ~ .[] c, 4 ~ .[]< c, a ~ .[]> c, $0 ~ ret a ~ endfunc ~ "
                + "func main ~ . r ~ : START ~ param 1 ~ := L ~ : L ~ param 1 ~ call f, r ~ endfunc";
        assertEquals(text, flat(whet("opt", write("a.mil", text)).succeeded()));
    }

    @Test
    void aDivisionLeavesALoopWithoutFailingEarly() throws IOException {
        Path file =
                write("a.mil", ". n ~ . d ~ . q ~ .< n ~ .< d ~ : L ~ .> n ~ / q, 60, d ~ - n, n, 1 ~ ?:= L, n ~ .> q");
        assertEquals("3 ~ 2 ~ 1 ~ 12 ~ 4", interpret(file, "3 5", "--passes=pre", "--instrument"));
        Commands.Result failed = whetWithInput("3 0", "run", "--interpret", "--passes=pre", file);
        assertEquals("3\n", failed.out());
        failed.failed(1, ":8:1: error: division by zero");
    }

    @Test
    void theCounterTakesAFreeNameAndIsPrintedOnEveryWayOut() throws IOException {
        Path file = write(
                "a.mil", "func main ~ . count ~ .< count ~ ?:= L, count ~ ret 0 ~ : L ~ + count, count, 1 ~ endfunc");
        Path counted = Files.writeString(
                folder.resolve("b.mil"), whet("opt", "--instrument", file).succeeded());
        assertEquals("0", interpret(counted, "0"));
        assertEquals("1", interpret(counted, "5"));
    }

    @Test
    void aProgramWithCallsIsCountedButNotWrittenWithACounter() throws IOException {
        Path file = write(
                "a.mil",
                "func f ~ . x ~ * x, $0, 2 ~ ret x ~ endfunc ~ func main ~ . y ~ param 4 ~ call f, y ~ .> y ~ endfunc");
        whet("opt", "--instrument", file).failed(1, "has no globals");
        assertEquals("8 ~ 1", interpret(file, "", "--instrument"));
    }

    @Test
    void coloursMarkCountingAndChanges() throws IOException {
        Path file = write("a.mil", ". a ~ . b ~ .< a ~ + b, a, 1 ~ + a, a, 1");
        String coloured = whet("opt", "--passes=gcse", "--instrument", "--color=always", file)
                .succeeded();
        assertTrue(coloured.contains("\u001b[34m\t=\tcount, 1\u001b[0m\n\t.<\ta\n"), coloured);
        assertTrue(coloured.contains("\u001b[31m\t=\ta, b\u001b[0m"), coloured);
        assertFalse(
                whet("opt", "--passes=gcse", "--instrument", file).succeeded().contains("\u001b"));
    }

    @Test
    void aFragmentDropsOnlyWhatIsDead() throws IOException {
        Path file = write("a.tac", "1. top: ~ 2. t := 2*x ~ 3. w := t + x ~ 4. if w > 0 then goto top' ~ BB1-->BB2");
        assertEquals("t = 10 ~ w = 15 ~ exit top'", interpret(file, "", "--set", "x=5"));
        assertEquals(
                "top: ~ t := 2 * x ~ w := 3 * x ~ if w > 0 goto top'",
                flat(whet("opt", "-O2", file).succeeded()));
        assertEquals(
                "top: ~ w := 3 * x ~ if w > 0 goto top'",
                flat(whet("opt", "-O2", "--live", "w", file).succeeded()));
        whet("opt", "--live", "ww", file).failed(2, "there is no register 'ww'");
    }

    @Test
    void proceduresAreWrittenAsTheyWereRead() throws IOException {
        String text =
                "twice: ~ x := arg0 * 2 ~ store x, (-1) ~ return x ~ main: ~ f := twice ~ call read ~ arg0 := ret ~ call f ~ "
                        + "arg0 := load (-1) ~ call print";
        Path file = write("a.tac", text);
        assertEquals(text, flat(whet("opt", file).succeeded()));
        assertEquals("42", interpret(file, "21"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            int main() { int i; i++; }                    | '++', '--' or an assignment such as '+='
            int main() { while (1) break; }               | 'break'
            int main() { char c; }                        | the type 'char'
            int main() { int a[2][2]; }                   | the type 'int
            int main() { print(1 << 2); }                 | the operator '<<'
            int g; int main() {}                          | a global variable
            int f() { return 1; } int main() {}           | a function other than 'main'
            """)
    void miniCNamesWhatItLacks(String text, String construct) throws IOException {
        Commands.Result result = whet("c2ir", write("a.c", text));
        result.failed(1, construct);
        result.failed(1, "is not part of Mini C");
    }

    @Test
    void miniCShortCircuitsAndSkipsDirectives() throws IOException {
        Path file = write(
                "a.c",
                "#include <nothing.h> ~ int main() { int a[2], d = -1; read(a[0]); d = a[0] != 0 && 6 / a[0] > 1; print(d); }");
        assertEquals("0", interpret(file, "0", "--lang=minic"));
        assertEquals("1", interpret(file, "2", "--lang=minic"));
    }

    @Test
    void plainCGetsAHintAboutMiniC() {
        assertTrue(whet("opt", TILES).err().contains("--lang=minic"));
    }

    @Test
    void theTextbookPassesAndTheCounterWorkOnC() throws IOException, InterruptedException {
        Path file = write(
                "a.c",
                "int printf(const char *, ...); void exit(int); ~ "
                        + "int main(int n, char **v) { int s = 0, i = 0; do { s = s + n * 7; i = i + 1; } while (i < 10); printf(\"%d\\n\", s); exit(0); }");
        assertEquals(
                "70\n40\n",
                Commands.run(Commands.whetProcess("run", "--passes=cfg", "--instrument", file), "")
                        .succeeded());
        assertEquals(
                "70\n31\n",
                Commands.run(Commands.whetProcess("run", "--passes=pre", "--instrument", file), "")
                        .succeeded());
    }

    @Test
    void highLevelIrRoundTripsAndRuns() throws IOException, InterruptedException {
        String text = whet("opt", "--lang=minic", "--target=ir", TILES).succeeded();
        Path file = Files.writeString(folder.resolve("a.wir"), text);
        assertEquals(text, whet("opt", file).succeeded());
        assertEquals(
                "357\n",
                Commands.run(Commands.whetProcess("run", "--interpret", file), "10 4 3")
                        .succeeded());
    }

    @Test
    void analyzeShowsEachIterationAsJsonAndDot() throws IOException {
        Path file = write("a.tac", "x := 1 ~ L: y := x + z ~ x := y ~ if y < 9 goto L");
        String live = whet("analyze", "--show=live", "--steps", "--live=y", "--format=json", file)
                .succeeded();
        assertTrue(
                live.contains(
                        "{\"block\": \"BB2\", \"label\": \"L\", \"in\": [\"x\", \"z\"], \"out\": [\"x\", \"y\", \"z\"]}"),
                live);
        assertTrue(
                live.contains("{\"block\": \"BB2\", \"label\": \"L\", \"in\": [\"x\", \"z\"], \"out\": [\"y\"]}"),
                live);
        assertTrue(live.contains("{\"block\": \"BB1\", \"label\": \"\", \"in\": [\"z\"]"), live);
        String drawing = whet("analyze", "--format=dot", file).succeeded();
        assertTrue(
                drawing.contains("f0_BB2 -> f0_BB2;") && drawing.contains("f0_BB1 -> f0_BB2 [style=dashed];"), drawing);
        assertTrue(drawing.contains("reaching out: {") && drawing.contains("x@BB2.2"), drawing);
        assertTrue(whet("analyze", "examples/primes.c").succeeded().contains("main: available expressions"));
        whet("analyze", "--show=lives", file).failed(2, "did you mean 'live'?");
    }

    @Test
    void compareGoesOnPastBadAndEndlessPrograms() throws IOException {
        Commands.Result result = whetWithInput(
                "6",
                "compare",
                "--max-steps=1000",
                "--format=csv",
                write("bad.mil", "?"),
                write("endless.mil", ": L ~ := L"),
                write("a,b.mil", ". x ~ . y ~ .< x ~ * y, x, x ~ * x, x, x ~ .> x"));
        result.failed(1, "bad.mil:1:1");
        assertTrue(result.out().contains("endless.mil,original,0,0.0,stopped at the step limit"), result.out());
        assertTrue(result.out().contains("a,b.mil\",gcse,1,50.0,ok\n"), result.out());
    }
}
