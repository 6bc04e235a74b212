package dev.whet.report.explore;

import dev.whet.codegen.Allocation;
import dev.whet.codegen.Placements;
import dev.whet.codegen.Placements.Stay;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/// Works out which value each spill and reload moves, from what its two places hold at the next original instruction.
final class SpillMoves {
    private final Allocation allocation;
    private final IdentityHashMap<Instruction, Integer> points = new IdentityHashMap<>();
    /// By place, and then by start.
    private final Map<Integer, TreeMap<Integer, Stay>> stays = new HashMap<>();

    SpillMoves(Placements placements, Allocation allocation) {
        this.allocation = allocation;
        for (int i = 0; i < placements.steps().size(); i++) {
            Instruction instruction = placements.steps().get(i).instruction();
            if (instruction != null) points.put(instruction, i * Placements.POINTS_PER_STEP);
        }
        for (Stay stay : placements.stays()) {
            stays.computeIfAbsent(stay.place(), _ -> new TreeMap<>()).put(stay.start(), stay);
        }
    }

    void explain(Function function, Lister lister) {
        for (Block block : function.blocks()) {
            Integer next = null;
            for (Instruction each = block.last(); each != null; each = each.previous()) {
                if (points.containsKey(each)) next = points.get(each);
                else if (next != null && each.op() == Op.COPY)
                    valueOf(each, next).ifPresent(explaining(each, lister));
            }
        }
    }

    private static Consumer<Register> explaining(Instruction move, Lister lister) {
        return value -> lister.explain(move, value);
    }

    private Optional<Register> valueOf(Instruction move, int next) {
        Value source = move.operand(0);
        if (allocation.spillSlot(source) != null) return heldBy(source, next - 1);
        if (allocation.spillSlot(move.result()) == null) return Optional.empty();
        return heldBy(move.result(), next).or(() -> heldBy(source, next - 1));
    }

    private Optional<Register> heldBy(Value place, int point) {
        if (!(place instanceof Register)) return Optional.empty();
        return Optional.ofNullable(stays.get(allocation.placeOf(place)))
                .map(inPlace -> inPlace.floorEntry(point))
                .map(Map.Entry::getValue)
                .filter(stay -> point < stay.end())
                .map(Stay::value);
    }
}
