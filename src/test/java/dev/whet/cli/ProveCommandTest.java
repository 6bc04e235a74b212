package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static dev.whet.cli.Commands.whetWithInput;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `whet prove`, with the system's `z3`.
class ProveCommandTest {
    private static Result prove(String rules, Object... options) {
        return whetWithInput("whet-rules 1\n" + rules, "prove", "-", List.of(options));
    }

    @Test
    void rightRulesAreProved() {
        assertEquals("""
                <stdin>:2:1: double: proved
                <stdin>:3:1: negate-twice: proved
                <stdin>:5:1: zero: proved
                proved 3 of 3 rules
                """, prove("""
                double: (add.nsw? x x) => (shl.nsw? x 1)
                negate-twice: (fneg (fneg x)) => x
                for x64
                zero: (cmp a 0) => (test a a) if (is-register a)
                """).succeeded());
    }

    @Test
    void aWrongRuleGetsACounterExample() {
        assertEquals(new Result(1, """
                <stdin>:2:1: grows: wrong, as here:
                    x = i8 127
                    the pattern gives i32 0
                    the replacement gives i32 1
                proved 0 of 1 rule
                """, ""), prove("grows: (sgt (add x 1) x) => 1"));
    }

    @Test
    void aCounterExampleShowsSignedZeroPoisonAndTraps() {
        String out = prove("""
                plus-zero: (fadd x:f32 0.0) => x
                adds-flag: (neg x) => (neg.nsw x)
                adds-trap: (neg x) => (sdiv x -1)
                """).out();
        for (String fact : List.of("x = f32 -0.0", "the replacement gives i8 poison", "the replacement may trap")) {
            assertTrue(out.contains(fact), out);
        }
    }

    @Test
    void aRuleAboutTreesIsNotCalledProved() {
        Result result = prove("for c\ntriple: (mul x 3) => (add (add x x) x)");
        assertEquals(1, result.status());
        assertTrue(result.out().contains("triple: not proved"), result.out());
    }

    @Test
    void aMissingSolverIsExplained(@TempDir Path folder) {
        prove("same: (or x x) => x", "--z3", folder.resolve("z3")).failed(1, "apt install z3");
    }

    @Test
    void mistakesAreReported() {
        prove("same: (or x x) => y").failed(1, "<stdin>:2:19: error: the pattern has no variable 'y'");
        prove("", "--effort=0").failed(2, "--effort takes");
        whet("prove", "missing.rules").failed(1, "cannot read 'missing.rules'");
    }
}
