package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Input.immediate;

import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.X64;

/// Selects the AVX2 instructions that go between 128 and 256 bits. Lane-wise ones are the same at either width.
final class WideSelector {
    private final Selection code;

    WideSelector(Selection code) {
        this.code = code;
    }

    Register select(Instruction instruction) {
        Type type = instruction.type();
        Value first = instruction.operand(0);
        return switch (instruction.op()) {
            case LOW_HALF -> code.compute(X64.MOVAPS, type, code.register(first));
            case HIGH_HALF -> code.computeAs(type, X64.VEXTRACTI128, first.type(), code.register(first), immediate(1));
            case CONCAT ->
                code.compute(
                        X64.VINSERTI128,
                        type,
                        code.register(first),
                        code.register(instruction.operand(1)),
                        immediate(1));
            case SEXT -> extend(instruction, X64.PMOVSXBW, X64.PMOVSXWD, X64.PMOVSXDQ);
            case ZEXT -> extend(instruction, X64.PMOVZXBW, X64.PMOVZXWD, X64.PMOVZXDQ);
            default -> throw Selection.unsupported(instruction);
        };
    }

    private Register extend(Instruction extension, X64 fromBytes, X64 fromWords, X64 fromDoubleWords) {
        Value source = extension.operand(0);
        if (source.type().isWide() || !extension.type().isWide()) throw Selection.unsupported(extension);
        X64 opcode = switch (source.type().lane()) {
            case I8 -> fromBytes;
            case I16 -> fromWords;
            default -> fromDoubleWords;
        };
        return code.compute(opcode, extension.type(), code.registerOrMemory(source));
    }

    /// Repeats the first lane of a register.
    Register broadcast(Input firstLane, Type type) {
        X64 opcode = switch (type.lane().bytes()) {
            case 1 -> X64.VPBROADCASTB;
            case 2 -> X64.VPBROADCASTW;
            case 4 -> X64.VPBROADCASTD;
            default -> X64.VPBROADCASTQ;
        };
        return code.compute(opcode, type, firstLane);
    }
}
