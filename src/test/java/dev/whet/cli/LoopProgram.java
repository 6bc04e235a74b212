package dev.whet.cli;

import java.util.List;
import java.util.Random;

/// Writes a random C program of loops over arrays, aimed at the vectorizer, aliasing and induction variables.
///
/// Each kernel is called with many lengths, and with pointers that are apart, equal or a few elements off. The program
/// prints a checksum for each kernel. It has no undefined behaviour: data arithmetic is unsigned or cannot overflow.
final class LoopProgram {
    private record Element(String name, int bits, boolean floating) {}

    private static final List<Element> ELEMENTS = List.of(
            new Element("signed char", 8, false),
            new Element("unsigned char", 8, false),
            new Element("short", 16, false),
            new Element("unsigned short", 16, false),
            new Element("int", 32, false),
            new Element("unsigned", 32, false),
            new Element("long", 64, false),
            new Element("float", 32, true),
            new Element("double", 64, true));

    private static final List<String> LOOPS = List.of(
            "for (int i = 0; i < n; i++)",
            "for (int i = 0; i < n; i++)",
            "for (long i = 1; i <= n; i++)",
            "for (unsigned i = 0; i < (unsigned)n; i++)",
            "for (unsigned long i = 0; i != (unsigned long)n; i++)",
            "for (int i = n / 4; i < n; i++)",
            "for (int i = 0, left = n; left > 0; i++, left--)",
            "for (int i = n - 1; i >= 0; i--)",
            "for (int i = 0; i < n; i += 2)",
            "for (unsigned char i = 0; i < n; i++)",
            "for (int i = 0; i < 16; i++)",
            "for (int i = 0; i < 5; i++)",
            "for (int row = 0; row < 3; row++) for (int i = row; i < n; i++)");

    private static final String PRELUDE = """
            #include <stdio.h>
            static unsigned long state = 1, hash;
            static unsigned long next(void) {
                state = state * 6364136223846793005u + 1442695040888963407u;
                return state ^ state >> 29;
            }
            static void mix(const void *bytes, unsigned long size) {
                for (const unsigned char *p = bytes; size-- > 0; p++) hash = hash * 31 + *p;
            }
            static const int lengths[] = {0, 1, 3, 4, 8, 15, 16, 17, 32, 45};
            static const int distances[] = {60, 0, 1, -1, 2, 3, -4, 4, 7, 8, 15, 16, -17};
            """;

    private final Random random;
    private final StringBuilder text = new StringBuilder(PRELUDE);
    private Element written;
    private Element other;

    private LoopProgram(long seed) {
        random = new Random(seed);
    }

    static String generate(long seed, int kernels) {
        LoopProgram program = new LoopProgram(seed);
        StringBuilder calls = new StringBuilder();
        for (int number = 0; number < kernels; number++) {
            program.kernel(number);
            program.driver(number);
            calls.append("    drive%d();\n".formatted(number));
        }
        return program.text + "int main(void) {\n" + calls + "}\n";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private void kernel(int number) {
        written = pick(ELEMENTS);
        other = random.nextBoolean() ? written : pick(ELEMENTS);
        String total = written.floating ? "int" : pick(written.name, "int", "unsigned", "long");
        StringBuilder body = new StringBuilder();
        for (int count = 1 + random.nextInt(5) / 3; count > 0; count--) {
            body.append("        ").append(statement(total)).append('\n');
        }
        text.append("""
                __attribute__((noinline)) long kernel%d(%s *a, %s *b, %s *c, int n, %s k) {
                    %s total = 5;
                    %s last = 0;
                    %s {
                %s    }
                    return total ^ (last > 9);
                }
                """.formatted(
                number, written.name, written.name, other.name, written.name, total, written.name, pick(LOOPS), body));
    }

    private String statement(String total) {
        String value = written.floating ? real(2) : integer(2);
        String term = written.floating ? "(" + condition() + ")" : value;
        return switch (random.nextInt(12)) {
            case 0 -> "total = (unsigned long)total %s %s;".formatted(pick("+", "-", "^", "|"), term);
            case 1 -> "{ %s x = %s; if (x %s total) total = x; }".formatted(total, term, pick("<", ">", "<=", ">="));
            case 2 -> "if (%s) total = (unsigned)total + %s;".formatted(condition(), term);
            case 3 -> "a[i] = last = %s;".formatted(value);
            case 4 -> "a[i] = %s;".formatted(pick("0", "-1", "k", "b[i]", "c[i]"));
            case 6 -> sideBySide(value);
            case 5 -> "%s = %s;".formatted(pick("*a", "b[i]"), value);
            default -> "a[%s] = %s;".formatted(index(), value);
        };
    }

    /// The same statement on a few adjacent elements, for straight-line vectorization.
    private String sideBySide(String value) {
        StringBuilder statements = new StringBuilder();
        boolean readsFirst = random.nextBoolean();
        int lanes = Math.min(8, 128 / written.bits);
        for (int lane = 0; lane < lanes; lane++) {
            String shifted = value.replace("[i", "[" + (random.nextInt(9) == 0 ? lane ^ 1 : lane) + " + i");
            String target = readsFirst ? written.name + " t" + lane : "a[i + " + lane + "]";
            statements.append(target).append(" = ").append(shifted).append("; ");
        }
        for (int lane = 0; readsFirst && lane < lanes; lane++) {
            statements.append("a[i + %1$d] = t%1$d; ".formatted(lane));
        }
        return "{ " + statements + "}";
    }

    private String index() {
        return pick("i", "i", "i", "i", "i", "i + 1", "i + 2", "i + 4", "i + 9");
    }

    /// An element or a parameter. Floating-point ones stay small enough to convert.
    private String leaf() {
        return switch (random.nextInt(10)) {
            case 0 -> pick("k", "i", "*b", "n");
            case 1, 2 -> "a[" + index() + "]";
            case 3, 4, 5 -> "b[" + index() + "]";
            default -> other.floating && !written.floating ? "(int)c[i]" : "c[" + index() + "]";
        };
    }

    private String condition() {
        return leaf() + pick(" < ", " > ", " <= ", " >= ", " == ", " != ") + pick(leaf(), "3", "0");
    }

    private String integer(int depth) {
        if (depth == 0) {
            return leaf();
        }
        String unsigned = written.bits == 64 ? "(unsigned long)" : "(unsigned)";
        String operand = integer(random.nextInt(depth));
        return switch (random.nextInt(10)) {
            case 0 -> "(%s >> %d)".formatted(operand, 1 + random.nextInt(7));
            case 1 -> "(%s%s << %d)".formatted(unsigned, operand, 1 + random.nextInt(7));
            case 2 -> "(%s ? %s : %s)".formatted(condition(), operand, pick("0", "k", "77"));
            case 3 -> "(b[i] %s a[i] ? b[i] : a[i])".formatted(pick("<", ">", "<=", ">="));
            case 4 -> "(%s)%s".formatted(pick(ELEMENTS.subList(0, 7)).name, operand);
            case 5 -> pick("(%s / 8)", "(%s %% 4)", "~%s", "(%s > 5)").formatted(operand);
            default ->
                "(%s%s %s %s)"
                        .formatted(unsigned, operand, pick("+", "+", "-", "*", "&", "|", "^"), integer(depth - 1));
        };
    }

    /// Never grows without bound, so no NaN appears, whose bits could differ.
    private String real(int depth) {
        if (depth == 0) {
            return "(%s)%s".formatted(written.name, other.floating ? leaf() : pick("b[i]", "(short)c[i]", "i"));
        }
        String operand = real(random.nextInt(depth));
        return switch (random.nextInt(6)) {
            case 0 -> "(%s ? %s : k)".formatted(condition(), operand);
            case 1 -> "(b[i] %s a[i] ? b[i] : a[i])".formatted(pick("<", ">", "<="));
            case 2 ->
                pick("(%s / 3)", "(-%s)", "(%s * 0.75)", "__builtin_fabs(%s)").formatted(operand);
            default -> "((%s %s %s) * 0.5f)".formatted(operand, pick("+", "-"), real(depth - 1));
        };
    }

    private void driver(int number) {
        text.append("""
                static void drive%d(void) {
                    static %s first[160];
                    static %s second[80];
                    for (int call = 0; call < 130; call++) {
                        for (int i = 0; i < 160; i++) first[i] = %s;
                        for (int i = 0; i < 80; i++) second[i] = %s;
                        long result = kernel%d(first + 20, first + 20 + distances[call %% 13], second, lengths[call %% 10], 7);
                        mix(&result, sizeof result);
                        mix(first, sizeof first);
                    }
                    printf("kernel%d %%lx\\n", hash);
                    hash = 0;
                }
                """.formatted(number, written.name, other.name, sample(written), sample(other), number, number));
    }

    private static String sample(Element element) {
        return element.floating ? "(short)next() / 8.0" : "call % 3 ? next() : next() % 8";
    }
}
