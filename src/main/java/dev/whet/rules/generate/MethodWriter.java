package dev.whet.rules.generate;

import static java.util.Objects.requireNonNull;

import dev.whet.rules.Primitive;
import dev.whet.rules.Primitive.Sort;
import dev.whet.rules.Rule;
import dev.whet.rules.Term;
import dev.whet.rules.Term.Operation;
import dev.whet.rules.Term.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Writes the method that matches one orientation of one rule and, if its guards hold, makes the replacement.
///
/// The method does not repeat the tests that [ClassWriter] puts in front of it.
final class MethodWriter {
    private static final String ROOT = "root";

    private final RuleSet set;
    private final StringBuilder body = new StringBuilder();
    private final Map<String, String> locals = new HashMap<>();
    private final Map<String, String> keptFlagConditions = new HashMap<>();
    /// Types are tested last, since one may name a variable that this orientation binds later.
    private final List<Runnable> typeTests = new ArrayList<>();

    private int localCount;

    MethodWriter(RuleSet set) {
        this.set = set;
    }

    String write(String name, Rule rule) {
        String node = null;
        for (Operation pattern : rule.patterns()) {
            node = node == null ? ROOT : find("next(" + node + ")", pattern);
            matchOperation(pattern, node);
        }
        typeTests.forEach(Runnable::run);
        for (Term guard : rule.guards()) {
            require(expression(guard, Sort.TRUTH));
        }
        StringJoiner replacement = new StringJoiner(", ", "replace(\"" + rule.name() + "\", ", ")");
        replacement.add(ROOT).add(node);
        rule.replacements().forEach(term -> replacement.add(value(term)));
        line(replacement + ";");
        line("return true;");
        return "\n    // " + rule.name() + "\n    private boolean " + name + "(" + set.nodeClass() + " root) {\n" + body
                + "    }\n";
    }

    private String find(String candidate, Operation pattern) {
        String node = declare(candidate);
        require("opcodeOrNull(" + node + ") == " + set.javaOpcode(pattern.opcode()));
        return node;
    }

    private void matchOperation(Operation pattern, String node) {
        for (String flag : pattern.flags()) {
            require(hasFlag(node, flag));
        }
        for (String flag : pattern.keptFlags()) {
            keptFlagConditions.merge(flag, hasFlag(node, flag), (earlier, later) -> earlier + " && " + later);
        }
        if (pattern.once()) {
            require("isUsedOnce(" + node + ")");
        }
        if (pattern.label() != null) {
            bind(pattern.label(), "result(" + node + ")");
        }
        requireType("result(" + node + ")", pattern.type());
        for (int i = 0; i < pattern.operands().size(); i++) {
            match(pattern.operands().get(i), "operand(" + node + ", " + i + ")", node.equals(ROOT));
        }
    }

    private void match(Term pattern, String value, boolean kindIsKnown) {
        switch (pattern) {
            case Operation operation -> {
                String definition = "definition(" + value + ")";
                matchOperation(operation, kindIsKnown ? declare(definition) : find(definition, operation));
            }
            case Term.Whole(long number) -> require("isNumber(" + value + ", " + number + "L)");
            case Term.Real real -> require("isReal(" + value + ", " + real.value() + ")");
            case Variable variable -> {
                if (variable.isConstant() && !kindIsKnown) {
                    require("isConstant(" + value + ")");
                }
                if (!variable.isWildcard()) {
                    bind(variable.name(), value);
                }
                requireType(value, variable.type());
            }
            case Term.Call _, Term.Computed _ -> throw new IllegalArgumentException("not a pattern: " + pattern);
        }
    }

    private void bind(String variable, String value) {
        if (locals.containsKey(variable)) {
            require("same(" + local(variable) + ", " + value + ")");
        } else {
            locals.put(variable, declare(value));
        }
    }

    private void requireType(String value, @Nullable String type) {
        if (type != null) {
            typeTests.add(() -> require("type(" + value + ") == " + type(type)));
        }
    }

    private String value(Term term) {
        return switch (term) {
            case Variable variable -> local(variable.name());
            case Term.Real real -> "real(" + type(real.type()) + ", " + real.value() + ")";
            case Term.Computed computed ->
                "constant(" + type(computed.type()) + ", " + expression(computed.expression(), Sort.NUMBER) + ")";
            case Operation operation -> {
                StringJoiner call = new StringJoiner(", ", "make(root, ", ")");
                call.add(set.javaOpcode(operation.opcode()))
                        .add(type(operation.type()))
                        .add(flags(operation));
                operation.operands().forEach(operand -> call.add(value(operand)));
                yield call.toString();
            }
            case Term.Call _, Term.Whole _ -> throw new IllegalArgumentException("not a value: " + term);
        };
    }

    private String flags(Operation operation) {
        StringJoiner flags = new StringJoiner(" | ").setEmptyValue("0");
        for (String flag : operation.flags()) {
            flags.add(bit(flag));
        }
        for (String flag : operation.keptFlags()) {
            flags.add("(" + keptFlagConditions.get(flag) + " ? " + bit(flag) + " : 0)");
        }
        return flags.toString();
    }

    private String expression(Term term, Sort sort) {
        return switch (term) {
            case Term.Whole(long number) -> "(" + number + "L)";
            case Variable variable -> sort == Sort.VALUE ? value(variable) : "number(" + value(variable) + ")";
            case Term.Call call -> call(call.primitive(), call.arguments());
            default -> throw new IllegalArgumentException("not an expression: " + term);
        };
    }

    private String call(Primitive primitive, List<Term> terms) {
        List<String> arguments = new ArrayList<>();
        for (Sort parameter : primitive.parameters()) {
            arguments.add(expression(terms.get(arguments.size()), parameter));
        }
        String java = primitive.java();
        if (Character.isLetter(java.charAt(0))) {
            return java + "(" + String.join(", ", arguments) + ")";
        }
        return "(" + (arguments.size() == 1 ? java : "") + String.join(" " + java + " ", arguments) + ")";
    }

    private String type(@Nullable String type) {
        if (type == null) {
            return "null";
        }
        if (set.types().contains(type)) {
            return set.javaType(type);
        }
        return "type(" + (type.equals(Term.ROOT_TYPE) ? "result(root)" : local(type)) + ")";
    }

    private String hasFlag(String node, String flag) {
        return "hasFlag(" + node + ", " + bit(flag) + ")";
    }

    private String bit(String flag) {
        return Integer.toString(1 << set.flags().indexOf(flag));
    }

    private String local(String variable) {
        return requireNonNull(locals.get(variable));
    }

    private String declare(String value) {
        String local = "v" + localCount++;
        line("var " + local + " = " + value + ";");
        return local;
    }

    private void require(String condition) {
        line("if (!(" + condition + ")) return false;");
    }

    private void line(String text) {
        body.append("        ").append(text).append('\n');
    }
}
