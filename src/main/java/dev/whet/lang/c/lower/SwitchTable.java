package dev.whet.lang.c.lower;

import dev.whet.ir.Block;
import dev.whet.ir.Cases;
import dev.whet.ir.Constant;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Collects the cases of a C `switch` into the form of IR, where values are signed and each target is listed once.
final class SwitchTable {
    private final Type type;
    private final List<Block> successors = new ArrayList<>();
    private final Map<Block, Integer> successorIndices = new HashMap<>();
    private final List<Cases.Case> negative = new ArrayList<>();
    private final List<Cases.Case> others = new ArrayList<>();

    SwitchTable(Type type, Block defaultTarget) {
        this.type = type;
        indexOf(defaultTarget);
    }

    /// Adds a range. Ranges come in ascending order by the signedness of the C type.
    void add(long low, long high, Block target) {
        long from = Constant.of(type, low).low();
        long to = Constant.of(type, high).low();
        int successor = indexOf(target);
        if (from <= to) {
            (from < 0 ? negative : others).add(new Cases.Case(from, to, successor));
        } else {
            // An unsigned range that crosses into the sign bit falls in two.
            long greatest = type.mask() >>> 1;
            others.add(new Cases.Case(from, greatest, successor));
            negative.add(new Cases.Case(~greatest, to, successor));
        }
    }

    /// Ends the current block with the switch.
    void emit(Emitter code, Value value) {
        var all = new ArrayList<>(negative);
        all.addAll(others);
        var cases = new Cases(all);
        if (value instanceof Constant constant) code.jump(successors.get(cases.successorFor(constant.low())));
        else if (all.isEmpty()) code.jump(successors.getFirst());
        else code.builder.switchOn(value, cases, successors);
    }

    private int indexOf(Block target) {
        Integer known = successorIndices.putIfAbsent(target, successors.size());
        if (known != null) return known;
        successors.add(target);
        return successors.size() - 1;
    }
}
