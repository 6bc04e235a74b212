package dev.whet.target.x64.emit;

import dev.whet.codegen.object.RelocationKind;
import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Module;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.asm.Operand;
import dev.whet.target.x64.asm.Operand.Immediate;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Linked;
import dev.whet.target.x64.asm.Operand.Memory;
import dev.whet.target.x64.isa.Linking;
import dev.whet.target.x64.isa.X64;

/// Emits `copy` instructions. None of them changes the condition codes, and each leaves zeros above a narrow integer
/// that had zeros above it.
final class MoveEmitter {
    private final Module module;
    private final Operands operands;
    private final Assembler out;

    MoveEmitter(Module module, Operands operands, Assembler out) {
        this.module = module;
        this.operands = operands;
        this.out = out;
    }

    void emit(Register result, Value source) {
        Type type = result.type();
        Operand to = operands.of(result);
        if (type == Type.F80) {
            out.instruction(X64.FLDT, type, operands.of(source));
            out.instruction(X64.FSTPT, type, to);
        } else if (source instanceof Slot slot) {
            out.instruction(X64.LEA, Type.I64, to, operands.contentsOf(slot));
        } else if (source instanceof Address address) {
            address(to, address);
        } else if (source instanceof Constant constant) {
            if (type.isIntegerOrPointer()) integer(to, constant);
            else vector(to, constant);
        } else {
            move(type, to, operands.of(source));
        }
    }

    private void move(Type type, Operand to, Operand from) {
        if (!type.isIntegerOrPointer()) {
            boolean whole = to instanceof InRegister && from instanceof InRegister;
            out.instruction(whole ? X64.MOVAPS : X64.moveFor(type), type, to, from);
        } else if (type.bytes() == Long.BYTES) {
            out.instruction(X64.MOV, Type.I64, to, from);
        } else {
            // Narrow values are spilled as 32 bits, which any instruction may then read back without a stall.
            out.instruction(from instanceof Memory ? X64.extensionOf(type, false) : X64.MOV, Type.I32, to, from);
        }
    }

    private void integer(Operand to, Constant constant) {
        long bits = constant.unsigned();
        boolean narrow = to instanceof InRegister
                ? bits >>> Integer.SIZE == 0
                : constant.type().bytes() < Long.BYTES;
        out.instruction(X64.MOV, narrow ? Type.I32 : Type.I64, to, new Immediate(narrow ? (int) bits : bits));
    }

    private void vector(Operand to, Constant constant) {
        Type type = constant.type();
        if (constant.isZero()) out.instruction(X64.XORPS, type, to, to);
        else if ((constant.low() & constant.high()) == -1) out.instruction(X64.PCMPEQD, type, to, to);
        else out.instruction(X64.moveFor(type), type, to, operands.literal(constant));
    }

    private void address(Operand to, Address address) {
        String name = address.symbol().name();
        long offset = address.offset();
        if (Linking.isNear(address.symbol(), module)) {
            out.instruction(X64.LEA, Type.I64, to, Linked.near(name, (int) offset));
            return;
        }
        out.instruction(X64.MOV, Type.I64, to, new Linked(null, RelocationKind.GOT_LOAD_32, name, 0));
        if (offset != 0) {
            out.instruction(X64.LEA, Type.I64, to, Memory.at(((InRegister) to).register(), (int) offset));
        }
    }
}
