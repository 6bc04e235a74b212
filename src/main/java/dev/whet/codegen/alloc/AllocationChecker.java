package dev.whet.codegen.alloc;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.Allocation;
import dev.whet.codegen.Constraints;
import dev.whet.codegen.RegisterFile;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Proves that allocation kept a function's data flow and met its constraints, sharing no logic with the allocator.
///
/// It notes what each instruction reads and writes before allocation. Afterwards it runs the function symbolically, to
/// a fixed point, tracking which of the original values each place holds on every path, as regalloc2's checker does.
final class AllocationChecker {
    /// An instruction as it was.
    private record Original(List<Value> operands, @Nullable Register result) {}

    /// What a place holds: some values, which are equal, and for each how many of its low bits are there.
    private record Content(Map<Value, Integer> bits) {
        static Content of(Value value) {
            return new Content(Map.of(value, value.type().bits()));
        }

        boolean isConstant() {
            return !bits.keySet().stream().allMatch(Register.class::isInstance);
        }

        Content movedAs(Type type) {
            Map<Value, Integer> moved = new HashMap<>(bits);
            moved.replaceAll((_, known) -> Math.min(known, type.bits()));
            return new Content(moved);
        }

        Content meet(Content other) {
            if (equals(other)) {
                return this;
            }
            Map<Value, Integer> both = new HashMap<>(bits);
            both.keySet().retainAll(other.bits.keySet());
            both.replaceAll((value, known) -> Math.min(known, requireNonNull(other.bits.get(value))));
            return new Content(both);
        }
    }

    private final Function function;
    private final RegisterFile registers;
    private final Constraints constraints = new Constraints();
    private final IdentityHashMap<Instruction, Original> originals = new IdentityHashMap<>();
    private final IdentityHashMap<Block, List<Original>> phis = new IdentityHashMap<>();
    /// For the result of each copy, what it is a copy of in the end.
    private final Map<Value, Value> copied = new HashMap<>();

    private final IdentityHashMap<Block, Map<Integer, Content>> entryStates = new IdentityHashMap<>();

    AllocationChecker(Function function, RegisterFile registers) {
        this.function = function;
        this.registers = registers;
        for (Block block : function.reversePostorder()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                Register result = instruction.hasResult() ? instruction.result() : null;
                Original original = new Original(List.of(instruction.operands()), result);
                if (instruction.isPhi()) {
                    phis.computeIfAbsent(block, _ -> new ArrayList<>()).add(original);
                } else if (instruction.op() == Op.COPY) {
                    copied.put(instruction.result(), canonical(instruction.operand(0)));
                } else {
                    originals.put(instruction, original);
                }
            }
        }
    }

    /// Throws an `IllegalStateException` that names the first fault, if there is one.
    void check() {
        entryStates.put(function.entry(), new HashMap<>());
        Set<Block> stale = new HashSet<>(List.of(function.entry()));
        while (!stale.isEmpty()) {
            for (Block block : function.reversePostorder()) {
                if (stale.remove(block)) {
                    propagate(block, stale);
                }
            }
        }
        for (Instruction instruction : originals.keySet()) {
            require(instruction.isInBlock(), instruction, "was removed");
        }
    }

    /// States only shrink from one visit to the next, so a fault seen on any visit is real.
    private void propagate(Block block, Set<Block> stale) {
        Map<Integer, Content> state = new HashMap<>(requireNonNull(entryStates.get(block)));
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.op() == Op.COPY) {
                runCopy(instruction, state);
            } else if (instruction.op() != Op.JUMP) {
                run(instruction, state);
            }
        }
        for (int i = 0; i < block.successorCount(); i++) {
            Block successor = block.successor(i);
            Map<Integer, Content> arriving = runPhis(block.outEdge(i), state);
            Map<Integer, Content> known = entryStates.get(successor);
            Map<Integer, Content> merged = known == null ? arriving : meet(known, arriving);
            if (!merged.equals(known)) {
                entryStates.put(successor, merged);
                stale.add(successor);
            }
        }
    }

    private void runCopy(Instruction copy, Map<Integer, Content> state) {
        Value source = copy.operand(0);
        int to = placeOf(copy.result());
        require(source.type() == copy.type(), copy, "changes type");
        requireClass(copy.result(), copy);
        boolean direct = allocation().isPhysical(source) || (source instanceof Constant small && small.fitsInt());
        require(direct || !Allocation.isSpillPlace(to) || hasNoRegisters(copy.type()), copy, "needs a register");
        Content content = source instanceof Register ? state.get(placeOf(source)) : Content.of(source);
        if (content == null) {
            state.remove(to);
        } else {
            state.put(to, content.movedAs(copy.type()));
        }
    }

    private void run(Instruction instruction, Map<Integer, Content> state) {
        Original original = originals.get(instruction);
        require(original != null, instruction, "is new");
        List<Value> operands = new ArrayList<>(requireNonNull(original).operands);
        constraints.load(instruction);
        for (int i = 0; i < operands.size(); i++) {
            int other = constraints.commutesWith(i);
            if (other != Constraints.NONE
                    && reads(instruction, i, operands.get(other), state)
                    && reads(instruction, other, operands.get(i), state)) {
                Collections.swap(operands, i, other);
            }
        }
        for (int i = 0; i < operands.size(); i++) {
            require(reads(instruction, i, operands.get(i), state), instruction, "does not read ", operands.get(i));
        }
        checkConstraints(instruction);
        for (long rest = constraints.clobbered(); rest != 0; rest &= rest - 1) {
            state.remove(Long.numberOfTrailingZeros(rest));
        }
        if (instruction.has(Flag.RETURNS_TWICE)) {
            state.entrySet()
                    .removeIf(held -> !Allocation.isSpillPlace(held.getKey())
                            && !held.getValue().isConstant());
        }
        if (original.result != null) {
            state.put(placeOf(instruction.result()), Content.of(original.result));
        }
    }

    private boolean reads(Instruction instruction, int operand, Value expected, Map<Integer, Content> state) {
        Value actual = instruction.operand(operand);
        return expected instanceof Register
                ? actual.type() == expected.type() && holds(state.get(placeOf(actual)), expected)
                : actual.equals(expected);
    }

    private boolean holds(@Nullable Content content, Value value) {
        Value source = canonical(value);
        return content != null
                && content.bits.getOrDefault(source, 0)
                        >= Math.min(value.type().bits(), source.type().bits());
    }

    private void checkConstraints(Instruction instruction) {
        int result = instruction.hasResult() ? placeOf(instruction.result()) : Constraints.NONE;
        int tied = constraints.tied();
        int slots = instruction.hasResult() ? checkResult(instruction, result) : 0;
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (!(instruction.operand(i) instanceof Register operand) || hasNoRegisters(operand.type())) {
                continue;
            }
            int place = placeOf(operand);
            requireClass(operand, instruction);
            if (i == tied) {
                require(place == result, instruction, "is not tied");
            } else if (constraints.fixed(i) != Constraints.NONE) {
                require(place == constraints.fixed(i), instruction, "has a fixed operand elsewhere");
            } else if (Allocation.isSpillPlace(place)) {
                require(constraints.allowsSlot(i) && ++slots == 1, instruction, "cannot read a slot");
            } else {
                require((constraints.clobberedEarly() >>> place & 1) == 0, instruction, "clobbers an operand");
            }
            require(
                    i == tied || place != result || !constraints.hasEarlyResult(),
                    instruction,
                    "overwrites an operand");
        }
        Instruction previous = instruction.previous();
        boolean parted = constraints.isJoined() && previous != null && previous.op() == Op.COPY;
        require(!parted, instruction, "is parted from the instruction that it joins");
    }

    /// Gives the number of memory operands that the result counts as.
    private int checkResult(Instruction instruction, int place) {
        requireClass(instruction.result(), instruction);
        if (constraints.fixedResult() != Constraints.NONE) {
            require(place == constraints.fixedResult(), instruction, "has a fixed result elsewhere");
        } else if (!Allocation.isSpillPlace(place)) {
            require((constraints.clobbered() >>> place & 1) == 0, instruction, "clobbers its result");
        } else if (!hasNoRegisters(instruction.type())) {
            require(constraints.allowsResultSlot(), instruction, "cannot write a slot");
            return 1;
        }
        return 0;
    }

    private void requireClass(Register register, Instruction instruction) {
        int place = placeOf(register);
        boolean fits = Allocation.isSpillPlace(place);
        for (int member : registers.classOf(register.type())) {
            fits |= member == place;
        }
        require(fits, instruction, "has a register of the wrong class: ", register);
    }

    /// The state after an edge: a place that holds a phi's operand now holds its result, and no other does.
    private Map<Integer, Content> runPhis(Edge edge, Map<Integer, Content> state) {
        List<Original> blockPhis = phis.get(edge.target());
        if (blockPhis == null) {
            return state;
        }
        Map<Integer, Content> after = new HashMap<>();
        state.forEach((place, content) -> {
            Map<Value, Integer> values = new HashMap<>(content.bits);
            for (Original phi : blockPhis) {
                if (holds(content, phi.operands.get(edge.index()))) {
                    values.put(phi.result, requireNonNull(phi.result).type().bits());
                } else {
                    values.remove(phi.result);
                }
            }
            after.put(place, new Content(values));
        });
        return after;
    }

    private static Map<Integer, Content> meet(Map<Integer, Content> first, Map<Integer, Content> second) {
        Map<Integer, Content> both = new HashMap<>();
        first.forEach((place, content) -> {
            Content other = second.get(place);
            if (other != null) {
                both.put(place, content.meet(other));
            }
        });
        return both;
    }

    private Value canonical(Value value) {
        return copied.getOrDefault(value, value);
    }

    private boolean hasNoRegisters(Type type) {
        return registers.classOf(type).length == 0;
    }

    private Allocation allocation() {
        return Allocation.of(function);
    }

    private int placeOf(Value register) {
        return allocation().placeOf(register);
    }

    private static void require(boolean holds, Instruction instruction, Object... fault) {
        if (!holds) {
            StringBuilder message =
                    new StringBuilder("wrong allocation: '").append(instruction).append("' ");
            for (Object part : fault) {
                message.append(part);
            }
            throw new IllegalStateException(message.toString());
        }
    }
}
