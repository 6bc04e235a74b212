package dev.whet.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.opt.local.AlgebraRuleSet;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleParserTest {
    private static final String HEADER = "whet-rules 1\n";

    private final StringBuilder log = new StringBuilder();
    private final Vocabulary vocabulary = new AlgebraRuleSet();

    private List<Rule> parse(String text) {
        return new RuleParser(vocabulary, new Diagnostics(new Sources(), log::append))
                .parse(SourceFile.of("my.rules", text));
    }

    private String errorsIn(String text) {
        assertThrows(CompileException.class, () -> parse(text));
        return log.toString();
    }

    private static List<String> opcodes(List<Rule> rules) {
        return rules.stream().map(rule -> rule.patterns().getFirst().opcode()).toList();
    }

    @Test
    void alternativesGoInStepAndTablesMultiply() {
        List<Rule> rules = parse(HEADER + """
                table ($inner) (shl) (lshr) (ashr)
                both: (add|sub ($inner x 0) 0|1) => x
                """);
        assertEquals(List.of("add", "add", "add", "sub", "sub", "sub"), opcodes(rules));
        assertEquals(
                new Term.Whole(1),
                rules.getLast().patterns().getFirst().operands().getLast());
    }

    @Test
    void operandsAreTriedBothWaysOnlyWhereThatCanMatter() {
        Orientations orientations = new Orientations(vocabulary);
        List<Rule> rules = parse(HEADER + """
                mirrored: (slt (neg x) y) => 0
                symmetric: (add (neg x) (neg y)) => 0
                guarded: (add x y) => x if (= (possible-ones y) 0)
                constant: (add x #c) => x
                """);
        assertEquals(
                List.of(List.of("slt", "sgt"), List.of("add"), List.of("add", "add"), List.of("add")),
                rules.stream().map(rule -> opcodes(orientations.of(rule))).toList());
    }

    @Test
    void readsFilesAsPeopleSaveThem() {
        List<Rule> rules = parse("\uFEFF; déjà vu\r\nwhet-rules 1\r\n\r\nzéro:\t(add x 0) ; (\r\n\t=> x");
        assertEquals("zéro", rules.getFirst().name());
        assertEquals(List.of(new Term.Variable("x", null)), rules.getFirst().replacements());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            r: (add x 0 => x                        @ 4  @ not closed
            r: (add x 0)) => x                      @ 13 @ closes nothing
            (add x 0) => x                          @ 1  @ starts with a name
            r: (add x 0)                            @ 1  @ expected 'pattern => replacement'
            r: (add x 0) => x if                    @ 19 @ expected a guard
            r: (add x 0) => x x                     @ 14 @ one term on each side
            r: (plus x 0) => x                      @ 5  @ 'plus' is not an operation
            r: (load x) => x                        @ 5  @ 'load' is not an operation
            r: (add x) => x                         @ 4  @ 'add' takes 2 operands
            r: (add () 0) => 0                      @ 9  @ expected the name of an operation
            r: (add.fast x 0) => x                  @ 5  @ no flag 'fast'
            r: (add x 0) => (neg.nsw? x)            @ 17 @ must also have one in the pattern
            r: (add x 0) => y                       @ 17 @ no variable 'y'
            r: (add x:int 0) => x                   @ 9  @ neither a type nor an earlier variable
            r: (add x y) => (+ y 1)                 @ 20 @ expected a number
            r: (add x #c) => x if (+ #c 1)          @ 23 @ expected a condition
            r: (add x #c) => x if (odd #c)          @ 24 @ 'odd' is not a function
            r: (add x 0) => (zext (trunc x))        @ 23 @ the type of this is not clear
            r: (add x 99999999999999999999) => x    @ 11 @ fits in 64 bits
            r: (add|sub x 0|1|2) => x               @ 15 @ alternatives go in step
            r: ($op x 0) => x                       @ 5  @ no table has a column '$op'
            table ($a $b) (add)                     @ 15 @ this row differs
            table ($a) ($a)                         @ 12 @ cannot mention a column
            define (add x) x                        @ 8  @ already has a meaning
            """)
    void pointsAtAMistake(String entry, int column, String message) {
        String errors = errorsIn(HEADER + entry);
        assertTrue(errors.startsWith("my.rules:2:" + column + ": error: ") && errors.contains(message), errors);
        assertTrue(errors.contains("^"), errors);
    }

    @Test
    void reportsEachFaultyRule() {
        String errors = errorsIn(HEADER + "a: (add x\nb: (sub x x) => 0\nb: (xor x x) => 0\n");
        assertTrue(errors.contains("my.rules:2:4") && errors.contains("my.rules:4:1"), errors);
    }

    @Test
    void needsItsVersion() {
        assertTrue(errorsIn("").contains("starts with the line 'whet-rules 1'"));
        assertTrue(errorsIn("whet-rules 2\n").contains("only version 1"));
    }

    @Test
    void refusesWhatWouldGrowWithoutBound() {
        assertTrue(errorsIn(HEADER + "r: " + "(neg ".repeat(100_000)).contains("nest more than"));
        String doubling = "define (twice x) (add x x)\nr: " + "(twice ".repeat(40) + "x" + ")".repeat(40) + " => x";
        assertTrue(errorsIn(HEADER + doubling).contains("too large"));
        String commuting = "r: " + "(add x ".repeat(40) + "y" + ")".repeat(40) + " => x";
        assertTrue(errorsIn(HEADER + commuting).contains("at most 10 commutative operations"));
    }
}
