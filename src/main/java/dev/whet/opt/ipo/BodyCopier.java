package dev.whet.opt.ipo;

import static java.util.Objects.requireNonNull;

import dev.whet.debug.InlinedCall;
import dev.whet.ir.Address;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Symbol;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Replaces one call by a copy of the callee's body, with fresh registers and slots. Both functions stay in SSA.
final class BodyCopier {
    private final Instruction call;
    private final Function callee;
    private final Function caller;
    private final @Nullable InlinedCall description;
    private final @Nullable Value[] registers;
    private final Slot[] slots;
    private final Block[] blocks;
    private final Map<Label, Label> labels = new HashMap<>();
    private final List<Instruction> newCalls = new ArrayList<>();

    private BodyCopier(Instruction call, Function callee) {
        this.call = call;
        this.callee = callee;
        this.description = InlinedCall.of(call, callee);
        this.caller = call.block().function();
        registers = new Value[callee.registerCount()];
        slots = new Slot[callee.slotCount()];
        blocks = new Block[callee.blockCount()];
    }

    /// Inlines a function other than the caller itself, and returns the calls that came with its body.
    static List<Instruction> inline(Instruction call, Function callee) {
        BodyCopier copier = new BodyCopier(call, callee);
        copier.run();
        return copier.newCalls;
    }

    /// Makes `copy`, a declaration with the same signature, an internal function that does what `original` does.
    static Function copyInto(Function copy, Function original) {
        Builder builder = new Builder(copy.define());
        builder.setPosition(original.position());
        Instruction call = builder.call(
                original.signature(), original.address(), copy.parameters().toArray(new Value[0]));
        builder.returnWith(call.hasResult() ? new Value[] {call.result()} : new Value[0]);
        inline(call, original);
        copy.removeUnreachableBlocks();
        copy.setSsa(true);
        copy.setLinkage(Symbol.Linkage.INTERNAL);
        copy.setPosition(original.position());
        for (Function.Attribute attribute : Function.Attribute.values()) {
            if (original.has(attribute)) {
                copy.add(attribute);
            }
        }
        return copy;
    }

    private void run() {
        bindArguments();
        for (Slot slot : callee.slots()) {
            slots[slot.id()] = caller.newSlotLike(slot, slot.size(), slot.alignment());
        }
        Block head = call.block();
        Block rest = head.splitBefore(requireNonNull(call.next()));
        if (call.hasResult()) {
            Register result = call.result();
            call.setResult(null);
            rest.addPhi(result);
        }
        for (Block block : callee.blocks()) {
            blocks[block.id()] = copyInstructions(block);
        }
        for (Block block : callee.blocks()) {
            connect(block, rest);
        }
        call.become(Op.JUMP);
        head.addSuccessor(blocks[0]);
    }

    private void bindArguments() {
        Builder builder = Builder.before(call);
        for (int i = 0; i < callee.parameters().size(); i++) {
            Register parameter = callee.parameters().get(i);
            Value argument = call.operand(i + 1);
            Aggregate aggregate = callee.signature().parameters().get(i).byValue();
            if (aggregate != null) {
                Slot copy = caller.newSlot(aggregate.size(), aggregate.alignment(), parameter.name());
                builder.copyMemory(copy, argument, aggregate.size());
                argument = copy;
            }
            registers[parameter.id()] = argument;
        }
    }

    private Block copyInstructions(Block block) {
        Block copy = caller.newBlock();
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            copy.append(copyOf(instruction));
        }
        return copy;
    }

    /// A phi gets its operands later, edge by edge.
    private Instruction copyOf(Instruction instruction) {
        Value[] operands = new Value[instruction.isPhi() ? 0 : instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = map(instruction.operand(i));
        }
        Instruction copy =
                instruction.copy(instruction.hasResult() ? (Register) map(instruction.result()) : null, operands);
        copy.dropScope();
        if (description != null) copy.setPosition(description.positionFor(instruction.position()));
        if (copy.op() == Op.CALL) {
            copy.set(Flag.TAIL, false);
            newCalls.add(copy);
        }
        return copy;
    }

    private void connect(Block block, Block rest) {
        Block copy = blocks[block.id()];
        for (int i = 0; i < block.successorCount(); i++) {
            Edge edge = block.outEdge(i);
            Block target = blocks[edge.target().id()];
            copy.addSuccessor(target).weighLike(edge);
            Instruction phiCopy = target.first();
            for (Instruction phi = edge.target().first(); phi != null && phi.isPhi(); phi = phi.next()) {
                requireNonNull(phiCopy).addOperand(map(phi.operand(edge.index())));
                phiCopy = phiCopy.next();
            }
        }
        Instruction exit = copy.terminator();
        if (exit.op() == Op.RETURN) {
            if (rest.hasPhis()) {
                requireNonNull(rest.first()).addOperand(exit.operand(0));
            }
            exit.become(Op.JUMP);
            copy.addSuccessor(rest);
        }
    }

    private Value map(Value value) {
        if (value instanceof Register register) {
            Value mapped = registers[register.id()];
            if (mapped == null) {
                mapped = caller.newRegister(register.type(), register.name());
                registers[register.id()] = mapped;
            }
            return mapped;
        }
        if (value instanceof Address address
                && address.symbol() instanceof Label label
                && label.function().equals(callee)) {
            return labels.computeIfAbsent(label, _ -> caller.newLabel())
                    .address()
                    .plus(address.offset());
        }
        return value instanceof Slot slot ? slots[slot.id()] : value;
    }
}
