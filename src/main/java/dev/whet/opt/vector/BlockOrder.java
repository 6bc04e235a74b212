package dev.whet.opt.vector;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Instruction;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The order of one block's instructions, as it was before any were added.
final class BlockOrder {
    private final List<Instruction> instructions = new ArrayList<>();
    private final Map<Instruction, Integer> positions = new HashMap<>();

    BlockOrder(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            positions.put(instruction, instructions.size());
            instructions.add(instruction);
        }
    }

    List<Instruction> instructions() {
        return instructions;
    }

    boolean contains(@Nullable Instruction instruction) {
        return positions.containsKey(instruction);
    }

    int positionOf(Instruction instruction) {
        return requireNonNull(positions.get(instruction));
    }

    Instruction last(List<Instruction> group) {
        return Collections.max(group, Comparator.comparingInt(this::positionOf));
    }

    /// The last of the instructions that define these values.
    Instruction lastOf(List<Value> values) {
        return last(
                values.stream().map(value -> requireNonNull(value.definition())).toList());
    }

    /// The instructions after `first` and before `last`.
    List<Instruction> between(Instruction first, Instruction last) {
        return first.equals(last) ? List.of() : instructions.subList(positionOf(first) + 1, positionOf(last));
    }
}
