package dev.whet.target.x64.emit;

import dev.whet.codegen.Allocation;
import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.asm.Operand;
import dev.whet.target.x64.asm.Operand.Immediate;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Linked;
import dev.whet.target.x64.asm.Operand.Memory;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.Linking;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.Reg;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Turns the values of allocated code into an assembler's operands, and keeps the pool of literals that some need.
final class Operands {
    private final Allocation allocation;
    private final Frame frame;
    private final Assembler out;
    private final String labelPrefix;
    private final Map<Constant, Linked> literals = new HashMap<>();

    Operands(Function function, Assembler out) {
        this.allocation = Allocation.of(function);
        this.frame = Frame.of(function);
        this.out = out;
        this.labelPrefix = Linking.labelPrefix(function);
    }

    /// One operand of a machine instruction, as its [Mode] says to read it.
    Operand of(Instruction instruction, int position) {
        Mode mode = Mode.of(instruction);
        Value value = instruction.operand(position);
        if (position != mode.memory()) return of(value);

        Reg index = mode.scale() == 0 ? null : registerOf(instruction.operand(instruction.operandCount() - 1));
        return memoryAt(value, index, mode.scale(), instruction.immediate());
    }

    Operand memoryAt(Value base, int displacement) {
        return memoryAt(base, null, 0, displacement);
    }

    private Operand memoryAt(Value value, @Nullable Reg index, int scale, int displacement) {
        if (value instanceof Address address) {
            return Linked.near(address.symbol().name(), (int) address.offset() + displacement);
        }
        if (value instanceof Slot slot) {
            return new Memory(frame.baseOf(slot), index, scale, frame.offsetOf(slot) + displacement);
        }
        return new Memory(value instanceof Register ? registerOf(value) : null, index, scale, displacement);
    }

    /// A register, a spill slot or a constant.
    Operand of(Value value) {
        if (value instanceof Constant constant) {
            return constant.type().isIntegerOrPointer() ? new Immediate(constant.low()) : literal(constant);
        }
        Slot slot = allocation.spillSlot(value);
        return slot == null ? new InRegister(registerOf(value)) : contentsOf(slot);
    }

    Memory contentsOf(Slot slot) {
        return Memory.at(frame.baseOf(slot), frame.offsetOf(slot));
    }

    Reg registerOf(Value value) {
        return Reg.of(allocation.placeOf(value));
    }

    Linked literal(Constant constant) {
        Linked literal = literals.get(constant);
        if (literal == null) {
            literal = Linked.near(labelPrefix + "c" + literals.size(), 0);
            out.literal(literal.symbol(), constant.type().alignment(), constant.low(), constant.high());
            literals.put(constant, literal);
        }
        return literal;
    }
}
