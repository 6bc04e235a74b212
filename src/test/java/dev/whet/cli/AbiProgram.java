package dev.whet.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/// A random C program in two files that pass values to each other. Each side checks every scalar that it receives,
/// and the caller also checks the size and alignment of each type, so two compilers pass only if they agree.
final class AbiProgram {
    private static final int AGGREGATES = 60;
    static final int FUNCTIONS = 120;

    private static final List<Scalar> INTEGERS = List.of(
            new Scalar("_Bool", 1, "int"),
            new Scalar("signed char", 8, "int"),
            new Scalar("unsigned char", 8, "int"),
            new Scalar("short", 16, "int"),
            new Scalar("unsigned short", 16, "int"),
            new Scalar("int", 32, "int"),
            new Scalar("unsigned", 32, "unsigned"),
            new Scalar("long", 64, "long"),
            new Scalar("unsigned long", 64, "unsigned long"));
    private static final Scalar FLOAT = new Scalar("float", 32, "double");
    private static final Scalar DOUBLE = new Scalar("double", 64, "double");
    private static final Scalar LONG_DOUBLE = new Scalar("long double", 80, "long double");
    private static final Scalar INT128 = new Scalar("__int128", 128, "__int128");
    private static final Scalar POINTER = new Scalar("void *", 64, "void *");

    private sealed interface Type {
        String name();

        /// The type that `va_arg` asks for.
        default String promoted() {
            return name();
        }
    }

    private record Scalar(String name, int bits, String promoted) implements Type {}

    /// A structure, or a union with the one member that is used.
    private record Aggregate(String name, List<Leaf> leaves) implements Type {}

    /// A scalar inside a value, such as `.m1[2].m0`.
    private record Leaf(String path, Scalar type) {}

    /// Statements that give a variable a random value, and statements that check that it has that value.
    private record Value(String assignments, String checks) {}

    private final Random random;
    private final List<Aggregate> aggregates = new ArrayList<>();
    private final StringBuilder header = new StringBuilder("""
            #include <stdarg.h>
            #include <stdio.h>
            #define CHECK(condition) ((condition) ? 0 : printf("%s:%d: %s\\n", __func__, __LINE__, #condition))
            """);
    private final StringBuilder callees = new StringBuilder();
    private final StringBuilder callers = new StringBuilder();
    private final StringBuilder main = new StringBuilder();

    AbiProgram(long seed) {
        random = new Random(seed);
        for (int i = 0; i < AGGREGATES; i++) {
            declareAggregate("T" + i);
        }
        for (int i = 0; i < FUNCTIONS; i++) {
            defineFunction("f" + i);
        }
    }

    /// The file that defines the functions.
    String callee() {
        return header.toString() + callees;
    }

    /// The file that calls them. The program prints each failed check, then `done`.
    String caller() {
        return header.toString() + callers + "int main(void) {\n" + main + "puts(\"done\");\n}\n";
    }

    private void declareAggregate(String name) {
        boolean union = random.nextInt(5) == 0;
        int members = 1 + random.nextInt(4);
        int used = random.nextInt(members);
        var leaves = new ArrayList<Leaf>();
        header.append(union ? "typedef union " : "typedef struct ")
                .append(attribute())
                .append("{\n");
        for (int i = 0; i < members; i++) {
            List<Leaf> inMember = declareMember("m" + i);
            if (!union || i == used) leaves.addAll(inMember);
        }
        header.append("} %s;\nextern const int layout%s[2];\n".formatted(name, name));
        callees.append("const int layout%1$s[2] = {sizeof(%1$s), _Alignof(%1$s)};\n".formatted(name));
        main.append("CHECK(layout%1$s[0] == sizeof(%1$s) && layout%1$s[1] == _Alignof(%1$s));\n".formatted(name));
        aggregates.add(new Aggregate(name, leaves));
    }

    private String attribute() {
        return switch (random.nextInt(20)) {
            case 0, 1 -> "__attribute__((packed)) ";
            case 2 -> "__attribute__((aligned(16))) ";
            default -> "";
        };
    }

    private List<Leaf> declareMember(String name) {
        if (random.nextInt(6) == 0) {
            Scalar unit = pick(INTEGERS);
            int width = 1 + random.nextInt(unit.bits());
            header.append("    %s %s : %d;\n".formatted(unit.name(), name, width));
            return List.of(new Leaf("." + name, new Scalar(unit.name(), width, unit.promoted())));
        }
        Type type = random.nextInt(5) == 0 ? anyType() : scalar();
        if (leavesOf(type, "").size() > 8) type = scalar();
        if (random.nextInt(5) != 0) {
            header.append("    %s %s;\n".formatted(type.name(), name));
            return leavesOf(type, "." + name);
        }
        int length = 1 + random.nextInt(4);
        header.append("    %s %s[%d];\n".formatted(type.name(), name, length));
        var leaves = new ArrayList<Leaf>();
        for (int i = 0; i < length; i++) {
            leaves.addAll(leavesOf(type, "." + name + "[" + i + "]"));
        }
        return leaves;
    }

    private void defineFunction(String name) {
        // Up to 14 arguments, so that both kinds of register run out.
        int count = random.nextInt(15);
        int fixed = count > 0 && random.nextInt(3) == 0 ? 1 + random.nextInt(count) : count;
        var parameters = new StringJoiner(", ").setEmptyValue("void");
        var arguments = new StringJoiner(", ");
        var body = new StringBuilder();
        callers.append("static void call_%s(void) {\n".formatted(name));
        for (int i = 0; i < count; i++) {
            String argument = "a" + i;
            Type type = anyType();
            // C17 7.16.1.4p4: the parameter that va_start names has a type that promotion leaves alone.
            if (i == fixed - 1 && fixed < count && !type.name().equals(type.promoted())) type = DOUBLE;
            Value value = randomValue(type, argument);
            callers.append("%s %s;\n%s".formatted(type.name(), argument, value.assignments()));
            arguments.add(argument);
            if (i < fixed) parameters.add(type.name() + " " + argument);
            if (i == fixed) body.append("va_list rest;\nva_start(rest, a%d);\n".formatted(i - 1));
            if (i >= fixed)
                body.append("%s %s = va_arg(rest, %s);\n".formatted(type.name(), argument, type.promoted()));
            body.append(value.checks());
        }
        if (fixed < count) {
            parameters.add("...");
            body.append("va_end(rest);\n");
        }

        Type resultType = anyType();
        Value result = randomValue(resultType, "result");
        String prototype = "%s %s(%s)".formatted(resultType.name(), name, parameters);
        header.append(prototype).append(";\n");
        callees.append("%s {\n%s%s result;\n%sreturn result;\n}\n"
                .formatted(prototype, body, resultType.name(), result.assignments()));
        callers.append("%s result = %s(%s);\n%s}\n".formatted(resultType.name(), name, arguments, result.checks()));
        main.append("call_%s();\n".formatted(name));
    }

    private Value randomValue(Type type, String variable) {
        var assignments = new StringBuilder();
        var checks = new StringBuilder();
        for (Leaf leaf : leavesOf(type, variable)) {
            String literal = literal(leaf.type());
            assignments.append("%s = %s;\n".formatted(leaf.path(), literal));
            checks.append("CHECK(%s == %s);\n".formatted(leaf.path(), literal));
        }
        return new Value(assignments.toString(), checks.toString());
    }

    private String literal(Scalar type) {
        if (type == FLOAT) return Float.toHexString((float) random.nextGaussian()) + "f";
        if (type == DOUBLE) return Double.toHexString(random.nextGaussian());
        if (type == LONG_DOUBLE) return "0x%xp-%dL".formatted(random.nextLong(), random.nextInt(100));
        if (type == POINTER) return "(void *)0x%xul".formatted(random.nextLong());
        if (type == INT128)
            return "((__int128)0x%xul << 64 | 0x%xul)".formatted(random.nextLong() >>> 1, random.nextLong());
        boolean unsigned = type.name().startsWith("unsigned") || type.name().equals("_Bool");
        int spare = Long.SIZE - type.bits();
        return "(%s)0x%xul".formatted(type.name(), unsigned ? random.nextLong() >>> spare : random.nextLong() >> spare);
    }

    private static List<Leaf> leavesOf(Type type, String path) {
        return switch (type) {
            case Scalar scalar -> List.of(new Leaf(path, scalar));
            case Aggregate aggregate ->
                aggregate.leaves().stream()
                        .map(leaf -> new Leaf(path + leaf.path(), leaf.type()))
                        .toList();
        };
    }

    private Type anyType() {
        return aggregates.isEmpty() || random.nextBoolean() ? scalar() : pick(aggregates);
    }

    private Scalar scalar() {
        return switch (random.nextInt(20)) {
            case 0 -> LONG_DOUBLE;
            case 1 -> INT128;
            case 2 -> POINTER;
            case 3, 4, 5, 6, 7 -> FLOAT;
            case 8, 9, 10 -> DOUBLE;
            default -> pick(INTEGERS);
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
