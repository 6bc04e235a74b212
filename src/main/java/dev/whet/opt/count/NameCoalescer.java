package dev.whet.opt.count;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Liveness;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Merges registers that are never live together: first those that a copy joins, inner loops first, and then those that
/// have one name. Afterwards no two registers have the same name.
final class NameCoalescer {
    /// Registers that will be one, and where they are live, as half-open intervals by their starts.
    private static final class Group {
        Register register;
        /// Whose name counts most: 2 for a pinned register, 1 for a phi's.
        int standing;
        NavigableMap<Integer, Integer> live = new TreeMap<>();

        @Nullable
        Group mergedInto;

        Group(Register register) {
            this.register = register;
        }
    }

    private static final int PINNED = 2;

    private final Function function;
    private final @Nullable Group[] groups;

    NameCoalescer(Function function, List<Register> pinned, List<Register> joined) {
        this.function = function;
        groups = new Group[function.registerCount()];
        joined.forEach(register -> groupOf(register).standing = register.name() == null ? 0 : 1);
        pinned.forEach(register -> groupOf(register).standing = PINNED);
    }

    void run() {
        Liveness liveness = Liveness.ifAffordable(function);
        if (liveness == null) {
            keepAllApart();
        }
        List<Instruction> copies = liveness == null ? new ArrayList<>() : measure(liveness);
        Loops loops = Loops.of(function);
        copies.sort(Comparator.comparingInt(copy -> -loops.depth(copy.block())));
        for (Instruction copy : copies) {
            merge(groupOf(copy.result()), groupOf((Register) copy.operand(0)));
        }
        mergeNamesakes();
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                rename(instruction);
            }
        }
        function.parameters().replaceAll(parameter -> groupOf(parameter).register);
    }

    private Group groupOf(Register register) {
        Group group = Objects.requireNonNullElseGet(groups[register.id()], () -> new Group(register));
        while (group.mergedInto != null) {
            group = group.mergedInto;
        }
        groups[register.id()] = group;
        return group;
    }

    /// Takes every register to be live everywhere.
    private void keepAllApart() {
        List<Value> values = new ArrayList<>(function.parameters());
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                Collections.addAll(values, instruction.operands());
                if (instruction.hasResult()) {
                    values.add(instruction.result());
                }
            }
        }
        for (Value value : values) {
            if (value instanceof Register register) {
                groupOf(register).live.put(0, 1);
            }
        }
    }

    /// Finds where each register is live, and returns the copies between registers. An instruction reads at an even
    /// point and writes at the next.
    private List<Instruction> measure(Liveness liveness) {
        List<Instruction> copies = new ArrayList<>();
        int[] liveUntil = new int[function.registerCount()];
        int point = 2 * function.countInstructions();
        for (Block block : function.blocks().reversed()) {
            for (int id : liveness.out(block).toArray()) {
                liveUntil[id] = point;
            }
            for (Instruction instruction = block.last(); instruction != null; instruction = instruction.previous()) {
                point -= 2;
                if (instruction.hasResult()) {
                    int id = instruction.result().id();
                    addInterval(instruction.result(), point + 1, Math.max(liveUntil[id], point + 2));
                    liveUntil[id] = 0;
                }
                for (Value operand : instruction.operands()) {
                    if (operand instanceof Register register && liveUntil[register.id()] == 0) {
                        liveUntil[register.id()] = point + 1;
                    }
                }
                if (instruction.op() == Op.COPY && instruction.operand(0) instanceof Register) {
                    copies.add(instruction);
                }
            }
            for (int id : liveness.in(block).toArray()) {
                addInterval(liveness.register(id), point, liveUntil[id]);
                liveUntil[id] = 0;
            }
        }
        return copies;
    }

    /// Intervals come last first, and those that touch are joined.
    private void addInterval(Register register, int start, int end) {
        NavigableMap<Integer, Integer> live = groupOf(register).live;
        Integer further = live.remove(end);
        live.put(start, further == null ? end : further);
    }

    private boolean merge(Group first, Group second) {
        if (first.equals(second)) {
            return true;
        }
        Group large = first.live.size() >= second.live.size() ? first : second;
        Group small = large.equals(first) ? second : first;
        if (first.standing + second.standing == 2 * PINNED || overlap(small, large)) {
            return false;
        }
        large.live.putAll(small.live);
        small.mergedInto = large;
        Group namer =
                first.standing > second.standing || (first.standing == second.standing && first.register.name() != null)
                        ? first
                        : second;
        large.register = namer.register;
        large.standing = namer.standing;
        return true;
    }

    private static boolean overlap(Group small, Group large) {
        for (Map.Entry<Integer, Integer> interval : small.live.entrySet()) {
            Map.Entry<Integer, Integer> earlier = large.live.lowerEntry(interval.getValue());
            if (earlier != null && earlier.getValue() > interval.getKey()) {
                return true;
            }
        }
        return false;
    }

    /// Of the groups with one name, those that do not fit with the one of highest standing lose it.
    private void mergeNamesakes() {
        Set<Group> named = new LinkedHashSet<>();
        for (Group group : groups) {
            if (group != null && group.mergedInto == null && group.register.name() != null) {
                named.add(group);
            }
        }
        List<Group> claimants = new ArrayList<>(named);
        claimants.sort(Comparator.comparingInt(group -> -group.standing));
        Map<String, Register> owners = new HashMap<>();
        for (Group group : claimants) {
            Register register = group.register;
            Register owner = owners.putIfAbsent(requireNonNull(register.name()), register);
            if (owner != null && !merge(groupOf(owner), group)) {
                register.setName(null);
            }
        }
    }

    private void rename(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Register register) {
                instruction.setOperand(i, groupOf(register).register);
            }
        }
        if (instruction.hasResult()) {
            instruction.setResult(groupOf(instruction.result()).register);
            if (instruction.op() == Op.COPY && instruction.operand(0).equals(instruction.result())) {
                instruction.remove();
            }
        }
    }
}
