package dev.whet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Folding never changes what a program prints, nor whether it traps. The judge is the processor, running the program
/// with no pass at all.
class DieselFoldingTest {
    private static final int STATEMENTS = 400;
    private static final int DEPTH = 3;
    private static final List<String> INTEGERS = List.of(
            "0", "1", "2", "7", "ten", "most", "(0 - 17)", "(0 - 1)", "(most + 1)", "4294967296", "9007199254740995");
    private static final List<String> REALS =
            List.of("0.0", "1.0", "3.", "tenth", "10.0", "1e308", "4.9e-324", "1e-300", "(0.0 - 0.7)", "123456789.125");
    private static final List<String> SAFE_DIVISORS =
            List.of("1", "2", "7", "ten", "most", "(0 - 5)", "(-3)", "(most + 1)");
    private static final List<String> LAST_DIVISIONS =
            List.of("7 div 0", "ten mod (1 - 1)", "(most + 1) div (0 - 1)", "(most + 1) mod (-1)", "most div (0 - 1)");

    /// `exact` prints every bit of a real: its sign, its significand and its exponent.
    private static final String PRELUDE = """
            program folding;
            const ten = 10; most = 9223372036854775807; tenth = 0.1;
            var item : array[2] of integer;
            #include "stdio.d"
            procedure whole(n : integer);
            begin write_int(n div 10); write(32); write_int(n mod 10); newline() end;
            procedure exact(x : real);
            var exponent : integer;
            begin
              if x <> x then write(63); return end;
              if (x < 0) or (1 / x < 0) then write(45); x := -x end;
              exponent := 0;
              while (x > 1e16) and (exponent < 2000) do x := x / 2; exponent := exponent + 1 end;
              while (x < 9e15) and (exponent > -2000) do x := x * 2; exponent := exponent - 1 end;
              write_int(trunc(x)); write(32); whole(exponent)
            end;
            begin
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void foldingChangesNoOutput(int seed) throws Exception {
        var random = new Random(seed);
        var text = new StringBuilder(PRELUDE);
        for (int i = 0; i < STATEMENTS; i++) {
            text.append("item[%s mod 2 <> 0] := %s; whole(item[0] - item[1]);\n"
                    .formatted(integer(random, 1), integer(random, DEPTH)));
            text.append("exact(%s);\n".formatted(real(random, DEPTH)));
        }
        text.append("whole(").append(LAST_DIVISIONS.get(seed)).append(") end.");
        SourceFile source = SourceFile.of("folding.d", text.toString());

        Result unfolded = run(source, List.of());
        assertTrue(unfolded.out().lines().count() >= STATEMENTS, unfolded.err());
        assertEquals(unfolded, run(source, List.of("fold-tree")));
        assertEquals(unfolded, run(source, List.of("fold-all")));
        assertEquals(unfolded, run(source, List.of("sccp", "gvn")));
        assertTrue(size(source, "fold-all") < size(source, "fold-tree")
                && size(source, "fold-tree") < size(source, "cfg"));
    }

    private static String integer(Random random, int depth) {
        if (depth == 0) return pick(random, INTEGERS);
        String left = integer(random, random.nextInt(depth));
        return switch (random.nextInt(8)) {
            case 0 -> "(" + pick(random, List.of("-", "not ")) + left + ")";
            case 1 -> join(left, pick(random, List.of("div", "mod")), pick(random, SAFE_DIVISORS));
            case 2 ->
                join(number(random, depth - 1), pick(random, List.of("=", "<>", "<", ">")), number(random, depth - 1));
            default -> join(left, pick(random, List.of("+", "-", "*", "*", "and", "or")), integer(random, depth - 1));
        };
    }

    private static String real(Random random, int depth) {
        if (depth == 0) return pick(random, REALS);
        String left = real(random, random.nextInt(depth));
        return switch (random.nextInt(8)) {
            case 0 -> "(-" + left + ")";
            case 1 -> join(integer(random, depth - 1), "/", integer(random, 0));
            default -> join(left, pick(random, List.of("+", "-", "*", "/")), number(random, depth - 1));
        };
    }

    private static String number(Random random, int depth) {
        return random.nextInt(3) == 0 ? integer(random, depth) : real(random, depth);
    }

    private static String join(String left, String operator, String right) {
        return "(" + left + " " + operator + " " + right + ")";
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Compilation open(SourceFile source, List<String> passes) {
        return new Whet(new Options().passes(passes), System.err::print).open(source, Language.DIESEL);
    }

    private static int size(SourceFile source, String pass) {
        return open(source, List.of(pass))
                .optimized()
                .definedFunctions()
                .getFirst()
                .countInstructions();
    }

    private Result run(SourceFile source, List<String> passes) throws Exception {
        Path object =
                Files.write(folder.resolve("folding.o"), open(source, passes).object());
        Path program = folder.resolve("folding");
        Commands.whet("cc", object, "-o", program).succeeded();
        return Commands.run(program);
    }
}
