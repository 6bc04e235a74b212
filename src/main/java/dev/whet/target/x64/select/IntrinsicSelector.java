package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Input.immediate;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Intrinsic;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.Format;
import dev.whet.target.x64.isa.X64;

/// Selects an `intrinsic`, which is nearly always the instruction of the same name.
final class IntrinsicSelector {
    private static final int GREATEST_COUNT = 0xFF;

    private final Selection code;

    IntrinsicSelector(Selection code) {
        this.code = code;
    }

    Register select(Instruction instruction) {
        Intrinsic intrinsic = Intrinsic.of(instruction.immediate());
        X64 opcode = opcodeFor(intrinsic);
        Type type = instruction.type();
        Value first = instruction.operand(0);
        if (instruction.operandCount() == 1) {
            Input source = opcode.takesOnlyRegisters() ? code.register(first) : code.registerOrMemory(first);
            return code.compute(opcode, type, source);
        }
        Value second = instruction.operand(1);
        if (opcode.format() == Format.RM) return shift(opcode, first, second);
        if (!intrinsic.hasControl())
            return code.compute(opcode, type, code.register(first), code.registerOrMemory(second));
        Input predicate = immediate(Intrinsic.controlOf(instruction.immediate()));
        return code.compute(opcode, type, code.register(first), code.registerOrMemory(second), predicate);
    }

    private static X64 opcodeFor(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case CMPPS, CMPPD -> X64.FCMP;
            case CVTSS2SIQ -> X64.CVTSS2SI;
            case CVTSD2SIQ -> X64.CVTSD2SI;
            case CVTTSS2SIQ -> X64.CVTTSS2SI;
            case CVTTSD2SIQ -> X64.CVTTSD2SI;
            default -> X64.valueOf(intrinsic.name());
        };
    }

    private Register shift(X64 byConstant, Value vector, Value count) {
        if (count instanceof Constant known) {
            long places = known.low() < 0 ? GREATEST_COUNT : Math.min(known.low(), GREATEST_COUNT);
            return code.compute(byConstant, vector.type(), code.register(vector), immediate(places));
        }
        X64 opcode = X64.valueOf(byConstant.name() + "_BY_VECTOR");
        return code.compute(opcode, vector.type(), code.register(vector), code.registerOrMemory(count));
    }
}
