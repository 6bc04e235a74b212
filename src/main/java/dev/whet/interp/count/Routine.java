package dev.whet.interp.count;

import dev.whet.analysis.EvaluationCosts;
import dev.whet.analysis.IntList;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A function as the machine runs it. Each step is four `int`s: a code, a destination and two sources. Sources index a
/// frame that holds the function's registers and its constants alike.
final class Routine {
    static final int WIDTH = 4;

    /// Starts the block whose id is the destination: adds the first source to the evaluations and the second to the
    /// steps, all literally.
    static final int ENTER = 0;
    static final int COPY = 1;
    static final int ADD = 2;
    static final int SUBTRACT = 3;
    static final int MULTIPLY = 4;
    static final int DIVIDE = 5;
    static final int REMAINDER = 6;
    static final int EQUAL = 7;
    static final int UNEQUAL = 8;
    static final int LESS = 9;
    static final int AT_MOST = 10;
    static final int AND = 11;
    static final int OR = 12;
    /// Goes to the first source if the destination is not zero, and else to the second.
    static final int BRANCH = 13;
    /// The first source is the array's number, literally, and the second the index. A store reads its destination.
    static final int LOAD_ELEMENT = 14;
    static final int STORE_ELEMENT = 15;
    /// The machine looks at the instruction itself.
    static final int OTHER = 16;

    final Function function;
    final int[] code;
    /// By step: the instruction that it came from.
    final List<Instruction> origins = new ArrayList<>();
    /// By block id: where its steps start in the code.
    final int[] starts;
    /// By block id: how often it has been entered.
    final long[] entries;
    private final int[] template;

    private final IntList steps = new IntList();
    private final IntList frame = new IntList();
    private final Map<Value, Integer> places = new HashMap<>();

    Routine(Function function, EvaluationCosts costs) {
        this.function = function;
        starts = new int[function.blockCount()];
        entries = new long[function.blockCount()];
        for (Block block : function.blocks()) {
            starts[block.id()] = steps.size();
            add(block.terminator(), ENTER, block.id(), costs.of(block), 0);
            int size = 0;
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                encode(instruction);
                size++;
            }
            steps.set(starts[block.id()] + 3, size);
        }
        code = steps.toArray();
        template = frame.toArray();
        for (int at = 0; at < code.length; at += WIDTH) {
            if (code[at] == BRANCH) {
                code[at + 2] = starts[code[at + 2]];
                code[at + 3] = starts[code[at + 3]];
            }
        }
    }

    int[] newFrame() {
        return template.clone();
    }

    private int place(Value value) {
        return places.computeIfAbsent(value, _ -> {
            frame.add(value instanceof Constant constant ? (int) constant.low() : 0);
            return frame.size() - 1;
        });
    }

    private void encode(Instruction instruction) {
        Block block = instruction.block();
        Value zero = Constant.i32(0);
        Value first = instruction.operandCount() > 0 ? instruction.operand(0) : zero;
        Value second = instruction.operandCount() > 1 ? instruction.operand(1) : zero;
        switch (instruction.op()) {
            case COPY, OPAQUE -> add(instruction, COPY, first, zero);
            case ADD -> add(instruction, ADD, first, second);
            case SUB -> add(instruction, SUBTRACT, first, second);
            case NEG -> add(instruction, SUBTRACT, zero, first);
            case MUL -> add(instruction, MULTIPLY, first, second);
            case SDIV, CHECKED_DIV -> add(instruction, DIVIDE, first, second);
            case SREM, CHECKED_REM -> add(instruction, REMAINDER, first, second);
            case EQ, LOGICAL_NOT -> add(instruction, EQUAL, first, second);
            case NE -> add(instruction, UNEQUAL, first, second);
            case SLT -> add(instruction, LESS, first, second);
            case SGT -> add(instruction, LESS, second, first);
            case SLE -> add(instruction, AT_MOST, first, second);
            case SGE -> add(instruction, AT_MOST, second, first);
            case LOGICAL_AND -> add(instruction, AND, first, second);
            case LOGICAL_OR -> add(instruction, OR, first, second);
            case BRANCH ->
                add(
                        instruction,
                        BRANCH,
                        place(first),
                        block.successor(0).id(),
                        block.successor(1).id());
            case JUMP -> {
                if (block.successor(0).id() != block.id() + 1) {
                    add(
                            instruction,
                            BRANCH,
                            place(zero),
                            block.successor(0).id(),
                            block.successor(0).id());
                }
            }
            case LOAD_ELEMENT ->
                add(instruction, LOAD_ELEMENT, place(instruction.result()), ((Slot) first).id(), place(second));
            case STORE_ELEMENT ->
                add(instruction, STORE_ELEMENT, place(instruction.operand(2)), ((Slot) first).id(), place(second));
            default -> add(instruction, OTHER, first, second);
        }
    }

    private void add(Instruction instruction, int step, Value first, Value second) {
        add(instruction, step, instruction.hasResult() ? place(instruction.result()) : 0, place(first), place(second));
    }

    private void add(Instruction origin, int step, int destination, int first, int second) {
        origins.add(origin);
        steps.add(step);
        steps.add(destination);
        steps.add(first);
        steps.add(second);
    }
}
