package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// `--rules`, on trees, IR and machine code.
class UserRulesTest {
    private static final Path TRIPLE = Path.of("examples/extending/triple.c");
    private static final Path SUM = Path.of("examples/extending/sum.d");

    @TempDir
    Path folder;

    @Test
    void theTutorialsRuleFoldsOnePlusTwo() {
        List<String> command = List.of("opt", SUM.toString(), "--rules", "examples/extending/fold.rules", "--remarks");
        assertFalse(whet(command, "--target=tree").succeeded().contains("Integer [3]"));
        Result after = whet(command, "--target=tree-rules");
        assertTrue(after.succeeded().contains("Integer [3]"));
        assertEquals(SUM + ":4:17: optimized: applied rule fold-sum [tree-rules]\n", after.err());
    }

    @Test
    void oneFileReachesEveryLevel() throws Exception {
        String rules = "--rules=examples/extending/levels.rules";
        String remarks = whet("cc", "-S", "-o-", TRIPLE, rules, "--remarks").err();
        for (String firing : List.of("triple [tree-rules]", "double [rules]", "add-by-lea [machine-rules]")) {
            assertTrue(remarks.contains("applied rule " + firing), remarks);
        }
        assertEquals("42 15\n", buildAndRun(folder, TRIPLE, rules, "-O0"));
        assertEquals("42 15\n", buildAndRun(folder, TRIPLE, rules, "-O2"));
    }

    @Test
    void aTreeRuleLosesAndRepeatsNoEffect() throws Exception {
        Path rules = rules("""
                for c
                zero: (mul x 0) => 0 if (is-integer x)
                twice: (mul x 2) => (add x x)
                same: (sub x x) => 0 if (is-integer x)
                shift: (mul x 8) => (shl x 3) if (is-integer x)
                """);
        Path program = Files.writeString(folder.resolve("a.c"), """
                int printf(const char *, ...);
                int calls;
                int next(void) { return ++calls; }
                int main(void) {
                    int a = next() * 0, b = next() * 2, c = next() - next(), d = 8 * next();
                    double half = 0.5;
                    printf("%d %d %d %d %d %d %g\\n", a, b, c * c, d, calls, (b + 1) - (b + 1), half * 8);
                }
                """);
        assertEquals("0 4 1 40 5 0 4\n", buildAndRun(folder, program, "--rules", rules));
        String remarks = whet("opt", program, "--rules", rules, "--remarks").err();
        assertEquals(
                List.of("shift", "same"),
                remarks.lines()
                        .map(line -> line.replaceAll(".*rule | \\[.*", ""))
                        .toList());
    }

    @Test
    void aDieselVariableIsStillReadAtItsOwnTime() throws Exception {
        Path rules = rules("for diesel\none: (mul x 1) => x\ninner: (add (sub x 0) y) => (add x y)");
        Path program = Files.writeString(folder.resolve("a.d"), """
                program order;
                var v : integer; a : array[2] of integer;
                function f : integer; begin v := v + 1; return 0 end;
                begin
                  v := 48;
                  write(v * 1 + f()); write(v + f() * 1); write((v - 0) + f());
                  a[f()] := v * 1; write(a[0])
                end.
                """);
        assertEquals("0223", buildAndRun(folder, program));
        assertEquals("0223", buildAndRun(folder, program, "--rules", rules));
        assertEquals(
                3,
                whet("opt", program, "--rules", rules, "--remarks")
                        .err()
                        .lines()
                        .count());
    }

    @Test
    void aNegatedDieselConstantIsAConstant() throws IOException {
        Path program = Files.writeString(folder.resolve("a.D"), "program p; begin write(read() * (-1)) end.");
        String tree = whet(
                        "opt",
                        program,
                        "--rules",
                        rules("for diesel\nflip: (mul x -1) => (neg x)"),
                        "--target=tree-rules")
                .succeeded();
        assertTrue(tree.contains("Unary minus") && !tree.contains("Mult"), tree);
    }

    @Test
    void aTreeThatWouldExplodeIsRefused() throws IOException {
        Path program = Files.writeString(folder.resolve("a.c"), "int f(int x) { return x" + " * 2".repeat(60) + "; }");
        whet("opt", program, "--rules", rules("for c\ntwice: (mul x 2) => (add x x)"))
                .failed(1, "stage 'tree-rules' left a broken tree in 'f': it has grown past");
    }

    @Test
    void rulesForMilStayInMil() throws IOException {
        Path program = Files.writeString(
                folder.resolve("a.minic"), "int main() { int a; read(a); print(a * 2); print(a * 4); }");
        Path rules = rules("double: (mul x 2) => (add x x)\nshift: (mul x 4) => (shl x 2)");
        Result result = whet("opt", "--lang=minic", program, "--rules", rules, "--remarks");
        assertTrue(result.succeeded().contains("+"), result.out());
        assertTrue(
                result.err().contains("missed: rule shift makes an operation that this language lacks"), result.err());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cobol  | a: (mul x 3) => x                         | 2:5: error: expected 'for' and then one of ir, c, diesel, x64
            c      | a: (sdiv x 3) => x                        | 3:5: error: 'sdiv' is not an operation that rules can use
            ir     | a: r=(mul x 3) => (neg r)                 | 3:24: error: 'r' is the value being replaced
            x64    | a: (add x (mov y z)) => (add x y)         | 3:11: error: an instruction's operand is a variable or an integer
            ir     | a: (mul x 3) => (sext:i64 x)              | 3:1: error: rule 'a' makes ill-typed IR: it puts a value of type i64 in
            ir     | a: (mul x 3) => (fadd x x)                | 3:1: error: rule 'a' makes ill-typed IR: in 'fadd'
            c      | a: (mul x 3) => (convert:long x)          | 3:1: error: rule 'a' makes an ill-typed tree: it puts a value of type long
            c      | a: (mul x 3) => (add x (convert:long x))  | 3:1: error: rule 'a' makes an ill-typed tree: the right operand of '+'
            c      | a: (mul x 3) => (add x 0.5)               | 3:1: error: rule 'a' makes an ill-typed tree: a floating constant
            diesel | a: (add 1 y) => (divide y y)              | 3:1: error: rule 'a' makes an ill-typed tree: an operand of 'divide'
            x64    | a: (add x y) => (add 1 y)                 | 3:1: error: rule 'a' makes an impossible 'add': its first operand
            x64    | a: (add x y) => (shl x y)                 | 3:1: error: rule 'a' makes an impossible 'shl': its count
            ir     | a: (xor x y) => (xor y x)                 | 3:1: error: rule 'a' never settles
            ir     | a: (mul x 3) => (neg (mul (neg x) 3))     | 3:1: error: rule 'a' never settles
            c      | a: (xor x y) => (xor y x)                 | 3:1: error: rule 'a' never settles
            diesel | a: (add 1 y) => (add (add 1 y) 0)         | 3:1: error: rule 'a' never settles
            x64    | a: (add x y) => (add x y) (add x 0)       | 3:1: error: rule 'a' never settles
            """)
    void aMistakeGetsItsPositionAndACaret(String section, String rule, String message) throws IOException {
        Path rules = rules("for " + section + "\n" + rule);
        Result result = whet("cc", "-S", "-o-", section.equals("diesel") ? SUM : TRIPLE, "--rules", rules);
        result.failed(1, rules + ":" + message);
        assertTrue(result.err().contains("^"), result.err());
    }

    @ParameterizedTest
    @ValueSource(strings = {"ir", "c"})
    void rulesThatUndoEachOtherAreBothNamed(String section) throws IOException {
        Path rules = rules("for " + section + "\nthere: (mul x 3) => (mul x 4)\nback: (mul x 4) => (mul x 3)");
        whet("opt", TRIPLE, "--rules", rules).failed(1, "rules 'there', 'back' never settle");
    }

    @Test
    void aDefinitionBelongsToItsSection() throws IOException {
        Path rules = rules("define (is-signed a b) (< a b)\nfor c\na: (mul x 3) => (mul x 5) if (is-signed x)");
        assertTrue(whet("opt", TRIPLE, "--rules", rules).succeeded().contains("%x, 5"));
    }

    @Test
    void aRuleMayBePastedWithNoBreakSpaces() throws IOException {
        Path rules = rules("five: (mul x 3)\n  => (mul x 5)".replace(' ', '\u00a0'));
        assertTrue(whet("opt", TRIPLE, "--rules", rules).succeeded().contains("%x, 5"));
    }

    @Test
    void aMissingFileIsNamed() {
        whet("cc", "-c", TRIPLE, "--rules", "absent.rules").failed(1, "cannot read 'absent.rules'");
    }

    private Path rules(String text) throws IOException {
        return Files.writeString(folder.resolve("my.rules"), "whet-rules 1\n" + text + "\n");
    }
}
