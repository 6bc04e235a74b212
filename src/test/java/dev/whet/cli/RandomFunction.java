package dev.whet.cli;

import dev.whet.cli.RandomIr.Callee;
import dev.whet.cli.RandomValues.Operand;
import dev.whet.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Stream;

/// One function of [RandomIr], outside SSA: assignments, branches, switches, counted loops, jumps to anywhere (so
/// irreducible loops too), calls, and accesses of mixed types through pointers that may overlap. Each jump uses up
/// fuel, so it always ends.
final class RandomFunction {
    private static final int FUEL = 5;
    private static final int MOST_ITERATIONS = 16;
    /// The size of a slot whose address never escapes, for scalar replacement.
    private static final int RECORD_BYTES = 32;

    private final SplittableRandom random;
    private final String global;
    private final List<Callee> callees;
    private final StringBuilder body = new StringBuilder();
    private final StringBuilder counterResets = new StringBuilder();
    private final RandomValues values;
    private final List<String> pointers = new ArrayList<>();
    private final List<String> targets = new ArrayList<>(List.of("exit"));
    private final List<String> unplacedTargets = new ArrayList<>();
    private String heading = "";
    private int labels;

    RandomFunction(SplittableRandom random, String global, List<Callee> callees) {
        this.random = random;
        this.global = global;
        this.callees = callees;
        this.values = new RandomValues(random, body);
    }

    String text() {
        return heading + " {\n" + counterResets + body + "}\n";
    }

    Callee defineHelper(String name) {
        var parameters = new StringJoiner(", ").add("ptr %a").add("ptr %b");
        for (int count = 1 + random.nextInt(random.nextBoolean() ? 3 : 12); count > 0; count--) {
            Operand parameter = values.fresh(values.anyType());
            values.variables.add(parameter);
            parameters.add(parameter.type() + " " + parameter);
        }
        var callee =
                new Callee(name, values.variables.stream().map(Operand::type).toList(), values.anyType());
        heading = "function %s(%s) -> %s non_ssa %s"
                .formatted(name, parameters, callee.result(), values.pick("internal", "internal no_inline", ""));
        pointers.addAll(List.of("%a", "%b", global));
        values.line("return %s", values.convert(computeChecksum(1 + random.nextInt(5)), callee.result()));
        return callee;
    }

    void defineEntry(String name) {
        heading = "function %s(i64 %%seed) -> i64 non_ssa no_inline".formatted(name);
        values.line("slot $array size(%d)", RandomIr.OBJECT_BYTES);
        values.line("memset $array, 0, %d", RandomIr.OBJECT_BYTES);
        Operand seed = new Operand("%seed", Type.I64);
        values.variables.addAll(List.of(seed, stir("$array", stir(global, seed))));
        pointers.addAll(List.of("$array", global));
        values.line("return %s", stir("$array", stir(global, computeChecksum(3 + random.nextInt(8)))));
    }

    private Operand stir(String object, Operand state) {
        return values.emit("call", Type.I64, "@stir(" + object + ", " + state + ")");
    }

    private Operand computeChecksum(int statements) {
        declareLocals();
        for (int i = 0; i < statements; i++) statement(2);
        while (!unplacedTargets.isEmpty()) enter(unplacedTargets.removeLast());
        enter("exit");
        Operand sum =
                values.emit("load", Type.I64, "$record+" + Long.BYTES * random.nextInt(RECORD_BYTES / Long.BYTES));
        for (Operand variable : values.variables) {
            if (random.nextInt(5) == 0) continue;
            sum = values.emit("add", Type.I64, values.emit("mul", Type.I64, sum, 31), values.digest(variable));
        }
        return sum;
    }

    private void declareLocals() {
        values.line("slot $record size(%d)", RECORD_BYTES);
        values.line("memset $record, %d, %d", random.nextInt(2), RECORD_BYTES);
        values.line("%%fuel = copy i32 %d", FUEL);
        // Sometimes there are more than the registers can hold.
        for (int count = random.nextInt(8) == 0 ? 20 : 3; count > 0; count--) {
            Type type = values.anyType();
            values.variables.add(values.emit("copy", type, values.expression(type, 1)));
        }
        for (int count = random.nextInt(3); count > 0; count--) unplacedTargets.add(label());
        targets.addAll(unplacedTargets);
        values.line("%%p = copy ptr %s", values.pick(pointers));
        pointers.add("%p");
    }

    private void statement(int depth) {
        if (!unplacedTargets.isEmpty() && random.nextInt(8) == 0) enter(unplacedTargets.removeLast());
        switch (random.nextInt(depth == 0 ? 13 : 20)) {
            case 0, 1, 2 -> store();
            case 3, 4 -> assign(load());
            case 5 -> copyMemory();
            case 6 -> jump();
            case 7 -> call();
            case 8 -> values.line("%%p = copy ptr %s", values.pick(pointers));
            case 13, 14 -> choose(depth - 1);
            case 15, 16, 17 -> loop(depth - 1);
            case 18 -> select(depth - 1);
            case 19 -> divideIfSafe();
            default -> {
                Operand target = values.pick(values.variables);
                values.assign(target, "copy", values.expression(target.type(), 1 + random.nextInt(3)));
            }
        }
    }

    private void statements(int depth) {
        for (int count = 1 + random.nextInt(3); count > 0; count--) statement(depth);
    }

    private void assign(Operand value) {
        Operand target = values.pick(values.variables);
        Operand converted = values.convert(value, target.type());
        if (random.nextBoolean()) values.assign(target, "copy", converted);
        else values.assign(target, target.type().isFloat() ? "fadd" : values.pick("add", "xor"), target, converted);
    }

    private void choose(int depth) {
        String otherwise = label();
        String join = label();
        continueIf(values.condition(), otherwise);
        statements(depth);
        values.line("jump %s", join);
        begin(otherwise);
        if (random.nextBoolean()) statements(depth);
        enter(join);
    }

    /// An arm may fall into the next.
    private void select(int depth) {
        List<String> arms =
                Stream.generate(this::label).limit(2L + random.nextInt(5)).toList();
        String join = label();
        var cases = new StringJoiner(", ").add(join);
        int next = random.nextInt(2);
        for (String arm : arms) {
            int last = next + random.nextInt(5) / 3;
            cases.add(arm + (last == next ? " [" + next + "]" : " [" + next + ".." + last + "]"));
            next = last + 1 + random.nextInt(5) / 4 * random.nextInt(20);
        }
        Type type = random.nextBoolean() ? Type.I32 : Type.I64;
        values.line(
                "switch %s, %s",
                values.emit("and", type, values.expression(type, 1), values.pick("3", "7", "15")), cases);
        for (int i = 0; i < arms.size(); i++) {
            begin(arms.get(i));
            Operand target = values.pick(values.variables);
            if (random.nextBoolean()) statement(depth);
            else values.assign(target, "copy", values.constant(target.type()));
            values.line("jump %s", i + 1 < arms.size() && random.nextInt(4) == 0 ? arms.get(i + 1) : join);
        }
        begin(join);
    }

    /// A jump into the body finds the counter as it was left, so it passes its limit by at most a step for each fuel.
    private void loop(int depth) {
        Type type = values.pick(List.of(Type.I8, Type.I32, Type.I32, Type.I64));
        Operand counter = values.fresh(type);
        Operand limit = values.fresh(type);
        counterResets.append("    %s = copy %s 0\n    %s = copy %2$s 0\n".formatted(counter, type, limit));
        if (random.nextBoolean()) values.assign(limit, "copy", random.nextInt(MOST_ITERATIONS + 1));
        else values.assign(limit, "and", values.expression(type, 1), MOST_ITERATIONS - 1);
        values.assign(counter, "copy", random.nextInt(4) / 3);
        String head = label();
        String done = label();
        enter(head);
        continueIf(values.compare(values.pick("slt", "slt", "ult", "sle"), counter, limit), done);
        values.counters.add(counter);
        statements(depth);
        values.counters.removeLast();
        values.assign(counter, values.pick("add", "add nsw"), counter, 1 + random.nextInt(4) / 3);
        values.line("jump %s", head);
        begin(done);
    }

    private void jump() {
        String stay = label();
        continueIf(values.condition(), stay);
        Operand fuel = new Operand("%fuel", Type.I32);
        values.assign(fuel, "sub", fuel, 1);
        values.line("branch %s, %s, %s", values.compare("sgt", fuel, 0), values.pick(targets), stay);
        begin(stay);
    }

    /// Moving this division out of its branch would trap.
    private void divideIfSafe() {
        Type type = values.pick(RandomValues.INTEGERS);
        Operand divisor = values.emit("and", type, values.expression(type, 0), 3);
        String skip = label();
        continueIf(divisor, skip);
        assign(values.emit(values.pick("sdiv", "urem"), type, values.expression(type, 1), divisor));
        enter(skip);
    }

    private void call() {
        if (callees.isEmpty() || values.counters.size() > 1) return;
        Callee callee = values.pick(callees);
        var arguments = new StringJoiner(", ").add(values.pick(pointers)).add(values.pick(pointers));
        callee.parameters()
                .forEach(type ->
                        arguments.add(values.expression(type, random.nextInt(2)).name()));
        Object address = random.nextInt(5) == 0
                ? values.emit(values.pick("copy", "opaque"), Type.PTR, callee.name())
                : callee.name();
        assign(values.emit("call", callee.result(), address + "(" + arguments + ")"));
    }

    private Operand load() {
        Type type = values.pick(RandomValues.STORABLE);
        return values.emit(random.nextInt(20) == 0 ? "load volatile" : "load", type, place(type) + " align(1)");
    }

    private void store() {
        Operand value = random.nextInt(3) == 0 ? load() : values.expression(values.pick(RandomValues.STORABLE), 2);
        values.line("store %s, %s align(1)", place(value.type()), values.withoutNaN(value));
    }

    private void copyMemory() {
        int size = random.nextBoolean() ? 1 << random.nextInt(5) : random.nextInt(RECORD_BYTES);
        Operand to = range(size);
        if (random.nextInt(3) == 0) values.line("memset %s, %s, %d", to, values.expression(Type.I8, 0), size);
        else values.line("memmove %s, %s, %d", to, range(size), size);
    }

    private Operand range(int size) {
        String object = random.nextBoolean() ? "$record" : values.pick(pointers);
        return values.emit("ptradd", Type.PTR, object, random.nextInt(RECORD_BYTES - size + 1));
    }

    /// An address with an offset, as a load or store has it.
    private String place(Type type) {
        int offset =
                random.nextInt(5) == 0 ? random.nextInt(RECORD_BYTES - Long.BYTES) : type.bytes() * random.nextInt(4);
        int kind = random.nextInt(values.counters.isEmpty() ? 4 : 8);
        if (kind == 0) return "$record+" + offset;
        Object bytes = 0;
        if (kind >= 3) {
            Operand index = kind == 3
                    ? values.emit("and", Type.I32, values.expression(Type.I32, 1), 7)
                    : values.pick(values.counters);
            bytes = values.emit("mul", Type.I64, values.convert(index, Type.I64), type.bytes());
        }
        return values.emit("ptradd", Type.PTR, values.pick(pointers), bytes) + "+" + offset;
    }

    private void continueIf(Operand condition, String otherwise) {
        String next = label();
        values.line("branch %s, %s, %s", condition, next, otherwise);
        begin(next);
    }

    private String label() {
        return "l" + labels++;
    }

    private void enter(String label) {
        values.line("jump %s", label);
        begin(label);
    }

    private void begin(String label) {
        body.append(label).append(":\n");
    }
}
