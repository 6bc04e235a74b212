package dev.whet.codegen.alloc;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Loops;
import dev.whet.codegen.Constraints;
import dev.whet.codegen.Placements;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Numbers the moments of a function. Each block's label and each instruction is a *step* of four *points*:
///
/// | point | what has just happened |
/// |---|---|
/// | `BEFORE` | values have moved between the intervals that they were split into |
/// | `READ` | operands have been copied to fixed and tied registers; at a label, phis have their values |
/// | `WRITE` | registers have been clobbered and the result written |
/// | `AFTER` | results have been copied out of fixed registers |
///
/// Instructions that only name another result share the step of the one that makes it. A step is known by its first
/// point.
final class Timeline {
    static final int BEFORE = 0;
    static final int READ = 1;
    static final int WRITE = 2;
    static final int AFTER = 3;
    static final int STEP = Placements.POINTS_PER_STEP;

    final Function function;
    final Frequencies frequencies;
    final Loops loops;
    final List<Block> order;

    private final List<@Nullable Instruction> instructions = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final int[] start;
    private final int[] end;

    Timeline(Function function) {
        this.function = function;
        frequencies = Frequencies.of(function);
        loops = Loops.of(function);
        order = function.reversePostorder();
        start = new int[function.blockCount()];
        end = new int[function.blockCount()];
        Constraints constraints = new Constraints();
        for (Block block : order) {
            start[block.id()] = length();
            addStep(block, null);
            Instruction first = block.firstAfterPhis();
            for (Instruction instruction = first; instruction != null; instruction = instruction.next()) {
                if (instruction.equals(first) || !isJoined(instruction, constraints)) {
                    addStep(block, instruction);
                }
            }
            end[block.id()] = length();
        }
    }

    static boolean isJoined(Instruction instruction, Constraints constraints) {
        return instruction.operandCount() == 0 && constraints.load(instruction).isJoined();
    }

    private void addStep(Block block, @Nullable Instruction instruction) {
        blocks.add(block);
        instructions.add(instruction);
    }

    static int stepOf(int point) {
        return point & -STEP;
    }

    /// The number of points.
    int length() {
        return blocks.size() * STEP;
    }

    /// The step of the block's label.
    int start(Block block) {
        return start[block.id()];
    }

    /// The point just past the block.
    int end(Block block) {
        return end[block.id()];
    }

    Block blockAt(int point) {
        return blocks.get(point / STEP);
    }

    boolean isLabel(int point) {
        return instructions.get(point / STEP) == null;
    }

    /// The first instruction of a step that is not a label.
    Instruction instructionAt(int point) {
        return requireNonNull(instructions.get(point / STEP));
    }

    /// The instruction that starts the next step of the same block, if there is one.
    @Nullable
    Instruction instructionAfter(int point) {
        int next = point / STEP + 1;
        return next < instructions.size() ? instructions.get(next) : null;
    }

    float frequencyAt(int point) {
        return frequencies.of(blockAt(point));
    }
}
