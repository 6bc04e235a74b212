package dev.whet.cli;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;

/// A MIL interpreter that works on the text and shares no code with Whet. It is as strict as the course's own: it
/// takes no comments, long lines or undeclared names, and with functions, no signs, tabs or printed literals.
final class ReferenceMil {
    /// @param error empty if the run ended well
    record Run(String output, String error, long evaluations) {}

    private static final Set<String> OPERATORS =
            Set.of("+", "-", "*", "/", "%", "<", "<=", "==", "!=", ">=", ">", "&&", "||", "!");

    private final List<String[]> lines = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final Iterator<Integer> input;
    private final StringBuilder output = new StringBuilder();
    private final boolean hasFunctions;
    private List<Integer> queue = new ArrayList<>();
    private long evaluations;

    private ReferenceMil(String text, List<Integer> input) {
        this.input = input.iterator();
        hasFunctions = text.startsWith("func ");
        String function = "main";
        for (String line : text.lines().filter(each -> !each.isBlank()).toList()) {
            assertTrue(line.length() < 254, line);
            assertFalse(hasFunctions && line.matches(".*(\t|-[0-9]|\\.> [0-9]).*"), line);
            String[] words = line.strip().split("[,\\s]+", -1);
            if (words[0].equals("func")) function = words[1];
            if (words[0].equals("func") || words[0].equals(":")) {
                assertNull(places.put(words[0].equals(":") ? function + ":" + words[1] : function, lines.size()), line);
            }
            lines.add(words);
        }
    }

    static Run run(String text, List<Integer> input) {
        var machine = new ReferenceMil(text, input);
        String error = "";
        try {
            machine.new Activation("main", List.of()).run();
        } catch (ArithmeticException _) {
            error = "division by zero";
        } catch (ArrayIndexOutOfBoundsException _) {
            error = "out of range";
        } catch (NoSuchElementException _) {
            error = "no more input";
        }
        return new Run(machine.output.toString(), error, machine.evaluations);
    }

    private final class Activation {
        private final String function;
        private final List<Integer> arguments;
        private final Map<String, int[]> variables = new HashMap<>();

        Activation(String function, List<Integer> arguments) {
            this.function = function;
            this.arguments = arguments;
        }

        int run() {
            int start = places.getOrDefault(function, 0);
            for (int at = start; at < lines.size() && !lines.get(at)[0].equals("endfunc"); at++) {
                if (lines.get(at)[0].equals(".") || lines.get(at)[0].equals(".[]")) declare(lines.get(at));
            }
            int at = start;
            while (at < lines.size() && !lines.get(at)[0].equals("endfunc")) {
                String[] words = lines.get(at++);
                switch (words[0]) {
                    case "ret" -> {
                        return value(words[1]);
                    }
                    case ":=", "?:=" ->
                        at = words.length == 2 || value(words[2]) != 0 ? places.get(function + ":" + words[1]) : at;
                    default -> step(words);
                }
            }
            return 0;
        }

        private void declare(String[] words) {
            variables.put(words[1], new int[words.length == 2 ? 1 : Integer.parseInt(words[2])]);
        }

        private void step(String[] words) {
            switch (words[0]) {
                case ":", "func" -> {}
                case ".", ".[]" -> {
                    if (hasFunctions) declare(words);
                }
                case "=" -> cells(words[1])[0] = value(words[2]);
                case "=[]" -> cells(words[1])[0] = cells(words[2])[value(words[3])];
                case "[]=" -> cells(words[1])[value(words[2])] = value(words[3]);
                case ".<" -> cells(words[1])[0] = input.next();
                case ".[]<" -> cells(words[1])[value(words[2])] = input.next();
                case ".>" -> output.append(value(words[1])).append('\n');
                case ".[]>" -> output.append(cells(words[1])[value(words[2])]).append('\n');
                case "param" -> queue.add(value(words[1]));
                case "call" -> {
                    var callee = new Activation(words[1], queue);
                    queue = new ArrayList<>();
                    cells(words[2])[0] = callee.run();
                }
                default -> {
                    assertTrue(OPERATORS.contains(words[0]), words[0]);
                    evaluations++;
                    cells(words[1])[0] = apply(words[0], value(words[2]), value(words[words.length - 1]));
                }
            }
        }

        private int[] cells(String name) {
            return requireNonNull(variables.get(name), name);
        }

        private int value(String word) {
            if (word.startsWith("$")) return arguments.get(Integer.parseInt(word.substring(1)));
            return variables.containsKey(word) ? cells(word)[0] : Integer.parseInt(word);
        }
    }

    private static int apply(String operator, int left, int right) {
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> left / right;
            case "%" -> left % right;
            default -> holds(operator, left, right) ? 1 : 0;
        };
    }

    private static boolean holds(String operator, int left, int right) {
        return switch (operator) {
            case "<" -> left < right;
            case "<=" -> left <= right;
            case "==" -> left == right;
            case "!=" -> left != right;
            case ">=" -> left >= right;
            case ">" -> left > right;
            case "&&" -> left != 0 && right != 0;
            case "||" -> left != 0 || right != 0;
            default -> left == 0;
        };
    }
}
