package dev.whet.cli;

import static dev.whet.cli.Commands.read;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static dev.whet.cli.Commands.whetProcess;
import static dev.whet.cli.Commands.whetWithInput;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// DIESEL programs through each command that takes them.
class DieselTest {
    private static final String CASES = "src/test/resources/diesel/";
    private static final int LONG = 100_000;

    @TempDir
    Path folder;

    static List<Path> traced() throws IOException {
        return Commands.filesIn(CASES + "trace", ".d");
    }

    static List<Path> programs() throws IOException {
        return Commands.filesIn(CASES + "run", ".d");
    }

    @ParameterizedTest
    @MethodSource("traced")
    void tracesAreTheCourses(Path source) throws IOException {
        assertEquals(
                read(sibling(source, ".trace")),
                whet("diesel", "-b", "-p", "-a", source).succeeded());
    }

    @Test
    void theCoursesOwnExampleHasItsTrace() throws IOException {
        Path source = Path.of("../shared/cases/diesel/trace/opttest1.d");
        assumeTrue(Files.exists(source), "the course's files are not part of the project");
        tracesAreTheCourses(source);
    }

    @ParameterizedTest
    @MethodSource("programs")
    void programsPrintTheSameHoweverTheyRun(Path source) throws Exception {
        String expected = read(sibling(source, ".expected"));
        String input = Files.exists(sibling(source, ".in")) ? read(sibling(source, ".in")) : "";
        for (String level : List.of("-O0", "-O2")) {
            assertEquals(expected, run(build(source, level), input).succeeded(), level);
        }
        assertEquals(
                expected, run(whetProcess("run", "--interpret", source), input).succeeded());
    }

    @Test
    void theWayThatAFileWasSavedDoesNotMatter() throws IOException {
        Path source = Path.of(CASES, "run", "macros.d");
        String saved = "\uFEFF"
                + read(source)
                        .strip()
                        .replace("\n", "\r\n")
                        .replace("define ", "define\u00A0")
                        .replace("It's", "Ça, it’s");
        assertEquals(trace(read(source), "-p", "-a"), trace(saved, "-p", "-a"));
    }

    @Test
    void theInterpreterReportsAnIndexOutOfRange() throws Exception {
        Path source = write("write(65);\ni := 3;\na[i] := 1; write(66)");
        Result result = run(whetProcess("run", "--interpret", source), "");
        result.failed(1, "p.d:3:1: error: index 3 is out of range: 'a' goes from 0 to 2");
        assertEquals("A", result.out());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 div 0 | division by zero",
                "7 mod (read() + 1) | division by zero",
                "(9223372036854775807 + 1) div (0 - 1) | -9223372036854775808 divided by -1 is too large"
            })
    void aDivisionTrapsEvenIfItIsUnused(String division, String message) throws Exception {
        Result result = run(build(write("write(65); i := " + division + "; write(66)"), "-O2"), "");
        result.failed(128 + 8, message);
        assertEquals("A", result.out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    i := x                | Type conflict, line 2, col 5: Can't assign a real value to an integer variable.
                    while x do end        | Type conflict, line 2, col 6: while predicate must be of integer type.
                    if 1 then elsif x then end | Type conflict, line 2, col 16: elsif predicate must be of integer type.
                    i := a[x]             | Type conflict, line 2, col 7: An array index must be of integer type.
                    i := 2 mod x          | Type conflict, line 2, col 11: An operand of 'mod' must be of integer type.
                    write(1, 2)           | Type conflict, line 2, col 6: More actual than formal parameters.
                    write()               | Type conflict, line 2, col 0: More formal than actual parameters.
                    i := trunc(1)         | Type conflict, line 2, col 11: Type discrepancy between formal and actual parameters.
                    return 1              | Type conflict, line 2, col 0: Procedures may not return a value.
                    i := j + j * 2        | Type conflict, line 2, col 5: not declared: j
                    k := 1                | Type conflict, line 2, col 0: not declared as variable: k
                    read()                | Type conflict, line 2, col 0: not declared as procedure: read
                    i := a                | Type conflict, line 2, col 5: not declared as variable or constant: a
                    i := i[0]             | Type conflict, line 2, col 5: not declared as array: i
                    i := 2 * -3           | Error: line 2: syntax error
                    i := 1 ?              | Error: line 2: Illegal character
                    i := 9223372036854775808 | Error: line 2: Integer out of range
                    i := 'open            | Error: line 2: Newline in string
                    /* open               | Error: line 2: Unterminated comment
                    { { }                 | Error: line 2: Suspicious comment
                    """)
    void aMistakeInAStatementIsOneLineInTheCoursesForm(String statement, String message) {
        Result result = whetWithInput(program("\n" + statement), "diesel", "-p", "-");
        assertEquals(message + "\n", result.err());
        assertEquals(1, result.status());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    function f : real; begin end;               | 2:26: error: A function must return a value.
                    function f : real; begin return end;        | 2:26: error: Must return a value from a function.
                    function f : real; begin return 1 end;      | help: 'f' returns a real, but this is an integer
                    var v : real; V : real;                     | 2:15: error: Redeclaration: V
                    var v : void;                               | not declared: void
                    var v : intger;                             | did you mean 'integer'?
                    var v, w : real;                            | each name needs a declaration of its own
                    const c = 1.5; var v : array[c] of real;    | An array's size must be of integer type.
                    const s = 'text'; t = s;                    | not declared: s
                    procedure q(); begin end;                   | declared with no '()'
                    procedure q; begin if 1 <= 2 then end end;  | DIESEL has no '<=' or '>='
                    `#include "absent.d"`                       | 2:2: error: cannot find 'absent.d'
                    `#ifdef X`                                  | this has no #endif
                    `#if 1 + 1`                                 | the condition of #if must be
                    `#inklude "x"`                              | there is no directive 'inklude'
                    """)
    void aMistakeInADeclarationIsExplained(String declarations, String message) {
        whetWithInput("program p;\n" + declarations + "\nbegin end.", "opt", "--lang=diesel", "-")
                .failed(1, message);
    }

    @Test
    void checkingGoesOnAndTheStatusCountsTheErrors() {
        String source = "program p; procedure q; begin end; procedure r; begin q(1) end; begin r(2); s() end.";
        Result result = whetWithInput(source, "diesel", "-b", "-");
        assertEquals("Generating assembler for procedure \"Q\"\nFound 3 errors. Compilation aborted.\n", result.out());
        assertEquals(3, result.status());
    }

    @Test
    void includesAreFoundBesideTheFileAndThenInGivenFolders() throws IOException {
        Path library = Files.createDirectory(folder.resolve("library"));
        Files.writeString(library.resolve("outer.d"), "#include \"inner.d\"");
        Files.writeString(library.resolve("inner.d"), "\nconst c = VALUE;");
        Path source =
                Files.writeString(folder.resolve("p.d"), "program p;\n#include \"outer.d\"\nbegin write(c + 1) end.");
        List<Object> command = List.of("diesel", "-p", "-a", "-I" + library, "-DVALUE=41", source);
        assertTrue(whet(command).succeeded().contains("Integer [42]"));
        whet(command, "-UVALUE").failed(1, "line 2, col 10: not declared: VALUE\n  in " + library.resolve("inner.d"));
    }

    @Test
    void runawayPreprocessingIsRefused() throws IOException {
        whet("opt", Files.writeString(folder.resolve("p.d"), "#include \"p.d\""))
                .failed(1, "nested more than 200 deep");
        whetWithInput("#define F(x) x(x)\nF(F)", "diesel", "-p", "-").failed(1, "macros make more than");
    }

    @Test
    void theDriverLeavesAssemblyAndAnExecutable() throws Exception {
        Path source = write("write(65)");
        String out = run(whetProcess("diesel", "-o", "made", source).directory(folder.toFile()), "")
                .succeeded();
        assertEquals("Generating assembler, global level\n", out);
        assertTrue(read(folder.resolve("d.out")).contains("main:"));
        assertEquals("A", run(folder.resolve("made")).succeeded());
    }

    @Test
    void theDriverRefusesAsTheCoursesDoes() {
        assertEquals(new Result(1, "Illegal argument -ab\n", ""), whet("diesel", "-ab", "p.d"));
        assertEquals(new Result(1, "No source file.\n", ""), whet("diesel", "-a"));
        whet("diesel", "absent.d").failed(1, "cannot read 'absent.d'");
    }

    @Test
    void flagsAreAnnouncedInTheirOwnOrder() {
        assertEquals("""
                An AST will be printed for each block.
                No type checking will be performed.
                No optimization will be done.
                No quads will be generated.

                Unoptimized AST for global level
                Statement list (preceding, last_stmt)
                +-NULL
                +-Assignment (left, right)
                  +-Id (I) [INTEGER]
                  +-Unary minus (expr) [VOID]
                    +-Divide (left, right) [VOID]
                      +-Integer [1]
                      +-Real [1e-05]
                """, trace(program("i := -1 / .00001"), "-p", "-f", "-c", "-a"));
    }

    @Test
    void quadsAndSymbolsAreListed() {
        String listing = trace(program("a[i] := k"), "-s", "-q", "-y");
        assertTrue(listing.contains("\nQuad list for global level\nfunction @diesel.P()"), listing);
        assertTrue(listing.replaceAll(" +", " ").contains("\nK 1 P constant = 2 integer <stdin>:1:18\n"), listing);
    }

    @Test
    void onlyFoldAllGoesBeyondTheBinaryOperations() throws IOException {
        Path source = write("x := 1 + 2; a[k - 1] := not (-k < 15.0 / 2); x := 0.0 / 0.0");
        assertEquals(
                List.of("Cast", "Add", "Sub", "Not", "Less than", "Cast", "Unary minus", "Divide", "Cast"),
                operators(whet("opt", "--target=fold-tree", "--passes=fold-tree", source)
                        .succeeded()));
        String folded =
                whet("opt", "--passes=fold-all", "--target=fold-all", source).succeeded();
        assertEquals(List.of(), operators(folded));
        assertTrue(folded.contains("Real [3]") && folded.contains("Integer [0]") && folded.contains("Real [-nan]"));
        assertFalse(whet("opt", "--passes=fold-all", source).succeeded().contains("sitof"));
        assertFalse(whet("diesel", "-p", "-a", "--passes=fold-all", source)
                .succeeded()
                .split("Optimized", -1)[1]
                .contains("Cast"));
    }

    @Test
    void onlyVariablesThatInnerRoutinesTouchAreInMemory() {
        String source =
                "program p; var own : real; lent : real; procedure q; begin lent := 1 end; begin own := lent end.";
        String ir = whetWithInput(source, "opt", "--lang=diesel", "-").succeeded();
        assertTrue(ir.contains("global @P.LENT") && ir.contains("%own") && !ir.contains("P.OWN"), ir);
    }

    @ParameterizedTest
    @ValueSource(strings = {"list", "chain", "parentheses", "ifs"})
    void longAndDeepProgramsRun(String shape) throws Exception {
        String statements = switch (shape) {
            case "list" -> "i := i + 1;".repeat(LONG);
            case "chain" -> "i := i" + " + 1".repeat(LONG);
            case "parentheses" -> "i := " + "(1 + ".repeat(LONG) + "0" + ")".repeat(LONG);
            default -> "if k then ".repeat(LONG) + "i := " + LONG + " end".repeat(LONG);
        };
        Path source = write("i := read() + 1;" + statements + "; write(65 * (i = " + LONG + "))");
        assertEquals("A", run(build(source, "-O2"), "").succeeded());
    }

    @Test
    void greaterDepthIsRefused() throws IOException {
        whet("opt", write("i := " + "(".repeat(3 * LONG))).failed(1, "more than 250000 levels deep");
        whet("opt", write("i := i" + " * i".repeat(3 * LONG))).failed(1, "more than 250000 levels deep");
    }

    private static List<String> operators(String tree) {
        return Pattern.compile("Cast|Add|Sub|Not|Less than|Unary minus|Divide")
                .matcher(tree)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static String program(String statements) {
        return "program p; const k = 2; var i : integer; x : real; a : array[3] of integer; begin " + statements
                + "\nend.";
    }

    private static String trace(String source, String... flags) {
        return whetWithInput(source, "diesel", List.of(flags), "-").succeeded();
    }

    private Path write(String statements) throws IOException {
        return Files.writeString(folder.resolve("p.d"), program(statements));
    }

    private ProcessBuilder build(Path source, String level) {
        Path program = folder.resolve("program");
        whet("cc", level, source, "-o", program).succeeded();
        return new ProcessBuilder(program.toString());
    }

    private static Path sibling(Path source, String extension) {
        return source.resolveSibling(Inputs.withExtension(source, extension));
    }
}
