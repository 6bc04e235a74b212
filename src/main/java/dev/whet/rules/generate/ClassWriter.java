package dev.whet.rules.generate;

import dev.whet.rules.Orientations;
import dev.whet.rules.Rule;
import dev.whet.rules.Term;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// Writes the class for a set of rules: a switch on the opcode, then for each opcode a list of cheap tests on the
/// operands, each in front of the method that finishes the match. Every method stays small enough for HotSpot.
final class ClassWriter {
    private static final int TESTS_PER_METHOD = 80;

    private final RuleSet set;
    private final StringBuilder out = new StringBuilder();
    private int methodCount;

    ClassWriter(RuleSet set) {
        this.set = set;
    }

    String write(List<Rule> rules) {
        Orientations orientations = new Orientations(set);
        Map<String, List<Rule>> byOpcode = rules.stream()
                .flatMap(rule -> orientations.of(rule).stream())
                .collect(Collectors.groupingBy(
                        rule -> constantName(rule.patterns().getFirst().opcode()), TreeMap::new, Collectors.toList()));
        writeHeader();
        writeSwitch(byOpcode);
        byOpcode.forEach((opcode, group) -> {
            for (int from = 0; from < group.size(); from += TESTS_PER_METHOD) {
                writeTests(
                        testsName(opcode, from), group.subList(from, Math.min(group.size(), from + TESTS_PER_METHOD)));
            }
        });
        return out.append("}\n").toString();
    }

    private void writeHeader() {
        List<String> parameters = set.constructorParameters();
        String arguments = parameters.stream()
                .map(parameter -> parameter.substring(parameter.indexOf(' ') + 1))
                .collect(Collectors.joining(", "));
        out.append("""
                // Generated from %1$s. Do not edit.
                package %2$s;

                import dev.whet.rules.Arithmetic;

                final class %3$s extends %4$s {
                    %3$s(%5$s) {
                        super(%6$s);
                    }
                """.formatted(
                        String.join(", ", set.files()),
                        set.getClass().getPackageName(),
                        set.generatedClass(),
                        set.baseClass(),
                        String.join(", ", parameters),
                        arguments));
    }

    private void writeSwitch(Map<String, List<Rule>> byOpcode) {
        out.append("\n    @Override\n    protected boolean applyFirst(" + set.nodeClass() + " root) {\n");
        out.append("        return switch (opcode(root)) {\n");
        byOpcode.forEach((opcode, group) -> {
            StringJoiner calls = new StringJoiner(" || ");
            for (int from = 0; from < group.size(); from += TESTS_PER_METHOD) {
                calls.add(testsName(opcode, from) + "(root)");
            }
            out.append("            case " + opcode + " -> " + calls + ";\n");
        });
        out.append("            case null, default -> false;\n        };\n    }\n");
    }

    private void writeTests(String name, List<Rule> rules) {
        Map<String, String> facts = new TreeMap<>();
        StringJoiner attempts = new StringJoiner("\n                || ");
        StringBuilder methods = new StringBuilder();
        for (Rule rule : rules) {
            String method = "rule" + methodCount++;
            attempts.add(quickTests(rule, facts) + method + "(root)");
            methods.append(new MethodWriter(set).write(method, rule));
        }
        out.append("\n    private boolean " + name + "(" + set.nodeClass() + " root) {\n");
        facts.forEach((fact, value) -> out.append("        var " + fact + " = " + value + ";\n"));
        out.append("        return " + attempts + ";\n    }\n").append(methods);
    }

    /// The conditions that turn most instructions away without a call. They read `facts`, which are computed once.
    private String quickTests(Rule rule, Map<String, String> facts) {
        StringBuilder tests = new StringBuilder();
        List<Term> operands = rule.patterns().getFirst().operands();
        for (int i = 0; i < operands.size(); i++) {
            String operand = "operand(root, " + i + ")";
            if (operands.get(i) instanceof Term.Operation inner) {
                facts.put("opcode" + i, "opcodeOrNull(definition(" + operand + "))");
                tests.append("opcode" + i + " == " + set.javaOpcode(inner.opcode()) + " && ");
            } else if (!(operands.get(i) instanceof Term.Variable variable) || variable.isConstant()) {
                facts.put("constant" + i, "isConstant(" + operand + ")");
                tests.append("constant" + i + " && ");
            }
        }
        if (rule.patterns().size() > 1) {
            facts.put("following", "opcodeOrNull(next(root))");
            tests.append("following == " + set.javaOpcode(rule.patterns().get(1).opcode()) + " && ");
        }
        return tests.toString();
    }

    private String constantName(String opcode) {
        String fullName = set.javaOpcode(opcode);
        return fullName.substring(fullName.lastIndexOf('.') + 1);
    }

    private static String testsName(String opcode, int from) {
        return "try" + opcode + "_" + from / TESTS_PER_METHOD;
    }
}
