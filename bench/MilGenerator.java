import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/// Writes MIL as c2ir would: a new temporary for each operator, in nested loops and choices.
final class MilGenerator {
    private static final List<String> VARIABLES =
            IntStream.range(0, 200).mapToObj(number -> "_v" + number).toList();
    private static final List<String> OPERATORS = List.of("+", "+", "-", "-", "*", "*", "/", "%");
    private static final int MAX_DEPTH = 4;
    /// How far back an expression may be repeated from.
    private static final int MEMORY = 20;

    private record Expression(String operator, String operands) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<String> code = new ArrayList<>();
    private final List<Expression> expressions = new ArrayList<>();
    private int temporaries;
    private int labels;

    private MilGenerator() {}

    /// A program of about `size` instructions, the same each time.
    static List<String> program(int size) {
        return new MilGenerator().generate(size);
    }

    private List<String> generate(int size) {
        VARIABLES.forEach(name -> code.add(".< " + name));
        while (code.size() < size) statement(0);
        VARIABLES.forEach(name -> code.add(".> " + name));

        List<String> lines = new ArrayList<>(List.of(". p0"));
        VARIABLES.forEach(name -> lines.add(". " + name));
        for (int number = 0; number < temporaries; number++) lines.add(". t" + number);
        lines.addAll(code);
        return lines;
    }

    private void statement(int depth) {
        double kind = random.nextDouble();
        if (depth == MAX_DEPTH || kind < 0.8) assignment();
        else guarded(depth, kind > 0.93);
    }

    private void guarded(int depth, boolean loops) {
        String head = "L" + labels++;
        String end = "L" + labels++;
        code.add(": " + head);
        code.add("< p0, " + anyOf(VARIABLES) + ", " + anyOf(VARIABLES));
        code.add("?:= " + end + ", p0");
        for (int left = random.nextInt(1, 7); left > 0; left--) statement(depth + 1);
        if (loops) code.add(":= " + head);
        code.add(": " + end);
    }

    private void assignment() {
        Expression value = expression();
        String temporary = "t" + temporaries++;
        code.add(value.operator() + " " + temporary + ", " + value.operands());
        code.add("= " + anyOf(VARIABLES) + ", " + temporary);
    }

    private Expression expression() {
        if (!expressions.isEmpty() && random.nextDouble() < 0.4) {
            return anyOf(expressions.subList(Math.max(0, expressions.size() - MEMORY), expressions.size()));
        }
        String right = random.nextDouble() < 0.7 ? anyOf(VARIABLES) : Integer.toString(random.nextInt(1, 100));
        expressions.add(new Expression(anyOf(OPERATORS), anyOf(VARIABLES) + ", " + right));
        return expressions.getLast();
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
