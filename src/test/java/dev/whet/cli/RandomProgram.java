package dev.whet.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/// Writes a random program that always ends, in MIL or three-address code. It has counted loops, jumps to anywhere
/// (so irreducible loops too), and few variables, so that expressions repeat and some runs fail.
final class RandomProgram {
    enum Dialect {
        MIL,
        MIL_WITH_FUNCTIONS,
        TAC,
        TAC_FRAGMENT
    }

    private static final List<String> VARIABLES = List.of("a", "b", "c", "d", "e");
    private static final List<String> ARITHMETIC = List.of("+", "+", "+", "-", "-", "*", "*", "/", "%");
    private static final List<String> COMPARISONS = List.of("<", "<=", "==", "!=", ">=", ">");

    private final Random random;
    private final Dialect dialect;
    private final boolean tac;
    private final List<String> lines = new ArrayList<>();
    private final List<String> readable = new ArrayList<>(VARIABLES);
    private final List<String> declared = new ArrayList<>();
    private final List<List<String>> expressions = new ArrayList<>();
    private final List<String> freeLabels = new ArrayList<>();
    private int names;
    private boolean mayCall;

    private RandomProgram(long seed, Dialect dialect) {
        random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
        this.dialect = dialect;
        tac = dialect == Dialect.TAC || dialect == Dialect.TAC_FRAGMENT;
    }

    static String write(long seed, Dialect dialect) {
        return new RandomProgram(seed, dialect).program();
    }

    static List<Integer> input(long seed) {
        return new Random(seed)
                .ints(200, -4, 9)
                .map(value -> value == 0 ? 3 : value)
                .boxed()
                .toList();
    }

    private String program() {
        boolean hasHelper = dialect == Dialect.MIL_WITH_FUNCTIONS || dialect == Dialect.TAC;
        String helper = hasHelper ? procedure("helper") : "";
        mayCall = hasHelper;
        return helper + procedure("main");
    }

    private String procedure(String name) {
        lines.clear();
        freeLabels.clear();
        declared.clear();
        declared.addAll(VARIABLES);
        declared.addAll(List.of("p", "fuel"));
        for (int count = random.nextInt(4); count > 0; count--) {
            freeLabels.add("F" + names++);
        }
        copy("fuel", "12");
        for (String variable : VARIABLES) {
            if (random.nextInt(4) > 0) read(variable);
            else if (name.equals("helper")) copy(variable, tac ? "arg1" : "$0");
            else copy(variable, String.valueOf(1 + random.nextInt(5)));
        }
        statements(4 + random.nextInt(14), 0);
        VARIABLES.stream().filter(_ -> random.nextBoolean()).forEach(this::print);
        if (name.equals("helper")) lines.add((tac ? "return " : "ret ") + operand());
        freeLabels.forEach(this::placeSomewhere);
        String body = String.join("\n", lines) + "\n";
        if (tac) return (dialect == Dialect.TAC ? name + ":\n" : "") + body;
        String declarations =
                ".[] A, 6\n" + declared.stream().map(each -> ". " + each + "\n").collect(Collectors.joining());
        return dialect == Dialect.MIL ? declarations + body : "func " + name + "\n" + declarations + body + "endfunc\n";
    }

    /// Not at the top, where the fuel would be filled again, nor between a `param` and its call.
    private void placeSomewhere(String label) {
        int at = 1 + random.nextInt(lines.size());
        lines.add(at, tac ? label + ":" : ": " + label);
    }

    private void statements(int count, int depth) {
        for (int i = 0; i < count; i++) {
            switch (random.nextInt(depth < 3 ? 20 : 15)) {
                case 0 -> print(pick(readable));
                case 1 -> copy(pick(VARIABLES), operand());
                case 2 -> access();
                case 3 -> jumpAnywhere();
                case 4 -> other();
                case 15, 16, 17 -> choice(depth);
                case 18, 19 -> loop(depth);
                default -> assignment();
            }
        }
    }

    private void assignment() {
        String value = evaluate();
        while (random.nextInt(3) == 0) {
            value = binary(temporary(), pick(ARITHMETIC.subList(0, 7)), value, operand());
        }
        if (random.nextInt(3) == 0) binary("e", "+", "e", value);
        else copy(pick(VARIABLES.subList(random.nextInt(4), 5)), value);
    }

    private String evaluate() {
        if (expressions.isEmpty() || random.nextInt(3) == 0)
            expressions.add(List.of(pick(ARITHMETIC), operand(), operand()));
        List<String> chosen = pick(expressions);
        if (!chosen.stream().skip(1).allMatch(each -> readable.contains(each) || each.matches("-?[0-9]+")))
            return operand();
        return binary(
                random.nextInt(5) == 0 ? pick(VARIABLES) : temporary(), chosen.get(0), chosen.get(1), chosen.get(2));
    }

    private void other() {
        String target = pick(VARIABLES);
        if (mayCall && random.nextBoolean()) {
            String handle = temporary();
            String call = random.nextBoolean() ? "call helper" : handle + " := helper\ncall " + handle;
            lines.add(
                    tac
                            ? "arg1 := %s\n%s\n%s := ret".formatted(operand(), call, target)
                            : "param %s\ncall helper, %s".formatted(operand(), target));
            return;
        }
        switch (random.nextInt(4)) {
            case 0 -> read(target);
            case 1 -> lines.add(tac ? target + " := !" + operand() : "! " + target + ", " + operand());
            case 2 ->
                lines.add(
                        tac
                                ? target + " := - " + operand()
                                : dialect == Dialect.MIL ? ".[]< A, 1" : pick(List.of(". " + target, ".[] A, 6")));
            default -> binary(target, pick(tac ? ARITHMETIC : COMPARISONS), operand(), operand());
        }
    }

    private void access() {
        String index = random.nextInt(8) == 0 ? pick(readable) : String.valueOf(random.nextInt(3));
        if (random.nextBoolean())
            lines.add((tac ? "%s := load (%s)" : "=[] %s, A, %s").formatted(pick(VARIABLES), index));
        else lines.add(tac ? "store " + operand() + ", (" + index + ")" : "[]= A, " + index + ", " + operand());
    }

    private void jumpAnywhere() {
        if (freeLabels.isEmpty()) return;
        String skip = "L" + names++;
        String leave = dialect == Dialect.TAC_FRAGMENT && random.nextInt(6) == 0 ? "OUT" : pick(freeLabels);
        // One line, so that no label can come between spending the fuel and the jump.
        int start = lines.size();
        branch("<=", "fuel", "0", skip);
        binary("fuel", "-", "fuel", "1");
        branch(pick(COMPARISONS), operand(), operand(), leave);
        label(skip);
        joinFrom(start);
    }

    private void joinFrom(int start) {
        List<String> tail = lines.subList(start, lines.size());
        String joined = String.join("\n", tail);
        tail.clear();
        lines.add(joined);
    }

    private void choice(int depth) {
        String otherwise = "L" + names++;
        String end = "L" + names++;
        if (tac || random.nextInt(3) > 0) {
            branch(pick(COMPARISONS), random.nextBoolean() ? evaluate() : operand(), operand(), otherwise);
        } else {
            String first = binary(temporary(), pick(COMPARISONS), operand(), operand());
            lines.add("?:= " + otherwise + ", " + binary("p", pick(List.of("&&", "||")), first, evaluate()));
        }
        statements(1 + random.nextInt(3), depth + 1);
        lines.add((tac ? "jump " : ":= ") + end);
        label(otherwise);
        statements(random.nextInt(3), depth + 1);
        label(end);
    }

    /// The counter stays small even if a jump enters the loop from the side.
    private void loop(int depth) {
        String counter = temporary();
        String head = "L" + names++;
        String exit = "L" + names++;
        String limit = random.nextBoolean()
                ? String.valueOf(random.nextInt(20))
                : binary(temporary(), "%", pick(VARIABLES), "6");
        boolean up = random.nextBoolean();
        boolean testsFirst = random.nextInt(3) > 0;
        String bound = up ? limit : String.valueOf(random.nextInt(2));
        copy(counter, up ? String.valueOf(random.nextInt(2)) : limit);
        label(head);
        if (testsFirst) branch(up ? ">=" : "<=", counter, bound, exit);
        readable.add(counter);
        statements(1 + random.nextInt(5), depth + 1);
        readable.remove(counter);
        int start = lines.size();
        binary(counter, up ? "+" : "-", counter, "1");
        if (testsFirst) lines.add((tac ? "jump " : ":= ") + head);
        else branch(up ? "<" : ">", counter, bound, head);
        joinFrom(start);
        label(exit);
    }

    private String operand() {
        if (random.nextInt(4) > 0) return pick(readable);
        return String.valueOf(dialect == Dialect.MIL_WITH_FUNCTIONS ? random.nextInt(6) : random.nextInt(8) - 2);
    }

    private String temporary() {
        declared.add("t" + names++);
        return declared.getLast();
    }

    private String binary(String target, String operator, String left, String right) {
        lines.add(
                tac
                        ? "%s := %s %s %s".formatted(target, left, operator, right)
                        : "%s %s, %s, %s".formatted(operator, target, left, right));
        return target;
    }

    private void branch(String comparison, String left, String right, String label) {
        lines.add(
                tac
                        ? "if %s %s %s goto %s".formatted(left, comparison, right, label)
                        : "%s p, %s, %s\n?:= %s, p".formatted(comparison, left, right, label));
    }

    private void copy(String target, String value) {
        lines.add(tac ? target + " := " + value : "= " + target + ", " + value);
    }

    private void read(String target) {
        lines.add(tac ? "call read\n" + target + " := ret" : ".< " + target);
    }

    private void print(String variable) {
        lines.add(tac ? "arg0 := " + variable + "\ncall print" : ".> " + variable);
    }

    private void label(String label) {
        lines.add(tac ? label + ":" : ": " + label);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
