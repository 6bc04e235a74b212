package dev.whet.target.x64.asm;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.RelocationKind;
import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Operand.Callee;
import dev.whet.target.x64.asm.Operand.Immediate;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Linked;
import dev.whet.target.x64.asm.Operand.Memory;
import dev.whet.target.x64.asm.Operand.ThreadWord;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;
import org.jspecify.annotations.Nullable;

/// Encodes one instruction at a time, as its row in [X64] says. Where there is a choice, it makes the GNU assembler's.
final class InstructionEncoder {
    private static final int REX = 0x40;
    private static final int REX_W = 0x48;
    private static final int OPERAND_SIZE_PREFIX = 0x66;
    private static final int FS_PREFIX = 0x64;

    // Fields of the ModR/M and SIB bytes.
    private static final int DISPLACEMENT_8 = 0x40;
    private static final int DISPLACEMENT_32 = 0x80;
    private static final int REGISTER_DIRECT = 0xC0;
    private static final int SIB_FOLLOWS = 4;
    private static final int NO_INDEX = 4;
    private static final int NO_BASE = 5;

    private final Chunk out;
    private X64 row = X64.RET;
    private Type type = Type.VOID;
    private boolean vex;
    /// The register that a VEX prefix names, or 0.
    private int vexRegister;

    InstructionEncoder(Chunk out) {
        this.out = out;
    }

    void encode(X64 opcode, Type operandType, @Nullable Condition condition, Operand[] operands, boolean prefersVex) {
        row = opcode;
        type = operandType;
        vex = Vex.applies(opcode, operands, prefersVex);
        vexRegister = vex && Vex.repeatsDestination(opcode, type, operands)
                ? registerOf(operands[0]).encoding()
                : 0;
        int code = opcode.code() + (condition == null ? 0 : condition.encoding());
        switch (opcode.format()) {
            case BARE -> opcodeBytes(code);
            case ARITHMETIC -> arithmetic(operands[0], operands[1]);
            case MOVE -> move(operands[0], operands[1]);
            case TEST -> test(operands[0], operands[1]);
            case SHIFT -> shift(operands[0], operands[1]);
            case MULTIPLY_CONSTANT -> multiplyConstant(operands[0], operands[1], valueOf(operands[2]));
            case REG_RM -> {
                withRegister(code, operands[0], operands[1], operands.length - 2);
                if (operands.length > 2) immediate(valueOf(operands[2]), 1);
            }
            case REG_REG_RM -> {
                vexRegister = registerOf(operands[1]).encoding();
                // The fused operations have a second opcode for scalars.
                int scalar = opcode.hasLanes() && !type.isVector() ? 1 : 0;
                withRegister(code + scalar, operands[0], operands[2], operands.length - 3);
                if (operands.length > 3) immediate(valueOf(operands[3]), 1);
            }
            case REG_RM_REG -> {
                vexRegister = registerOf(operands[2]).encoding();
                withRegister(code, operands[0], operands[1], 0);
            }
            case RM_REG -> {
                withRegister(code, operands[1], operands[0], operands.length - 2);
                if (operands.length > 2) immediate(valueOf(operands[2]), 1);
            }
            case EITHER_WAY -> {
                // The shorter VEX prefix has no bit for an upper register in the second place.
                boolean shorterBackwards = vex
                        && operands[1] instanceof InRegister
                        && extensionBits(operands[1]) > extensionBits(operands[0]);
                if (operands[0] instanceof InRegister && !shorterBackwards)
                    withRegister(code, operands[0], operands[1], 0);
                else withRegister(code + 1, operands[1], operands[0], 0);
            }
            case RM -> {
                withDigit(code, operands[0], operands.length - 1);
                if (operands.length > 1) immediate(valueOf(operands[1]), 1);
            }
            case IN_OPCODE -> inOpcode(code, registerOf(operands[0]));
            case TRANSFER -> transfer(operands[0]);
        }
    }

    private void arithmetic(Operand destination, Operand source) {
        if (!(source instanceof Immediate(long value))) {
            twoOperands(destination, source);
        } else if (value == (byte) value && type != Type.I8) {
            withDigit(0x83, destination, 1);
            immediate(value, 1);
        } else {
            withFullImmediate(row.code() + 4, 0x81, destination, value);
        }
    }

    private void test(Operand first, Operand second) {
        if (second instanceof Immediate(long value)) withFullImmediate(0xA9, 0xF7, first, value);
        else if (second instanceof InRegister) withRegister(row.code(), second, first, 0);
        else withRegister(row.code(), first, second, 0);
    }

    private void move(Operand destination, Operand source) {
        if (!(source instanceof Immediate(long value))) {
            twoOperands(destination, source);
        } else if (destination instanceof InRegister(Reg register) && (type != Type.I64 || value != (int) value)) {
            inOpcode(type == Type.I8 ? 0xB0 : 0xB8, register);
            immediate(value, type.bytes());
        } else {
            withDigit(0xC7, destination, immediateSize());
            immediate(value, immediateSize());
        }
    }

    private void shift(Operand destination, Operand count) {
        if (!(count instanceof Immediate(long value))) {
            withDigit(row.code(), destination, 0);
        } else if (value == 1) {
            withDigit(0xD1, destination, 0);
        } else {
            withDigit(0xC1, destination, 1);
            immediate(value, 1);
        }
    }

    private void multiplyConstant(Operand destination, Operand source, long factor) {
        int size = factor == (byte) factor ? 1 : immediateSize();
        withRegister(size == 1 ? 0x6B : row.code(), destination, source, size);
        immediate(factor, size);
    }

    private void transfer(Operand target) {
        if (target instanceof Callee(String symbol)) {
            out.put8(row.code());
            out.putReference(RelocationKind.CALL_32, symbol, -Integer.BYTES);
        } else {
            withDigit(0xFF, target, 0);
        }
    }

    /// Bit 1 of these opcodes says that the destination is the register and the source is memory.
    private void twoOperands(Operand destination, Operand source) {
        if (source instanceof InRegister) withRegister(row.code(), source, destination, 0);
        else withRegister(row.code() | 2, destination, source, 0);
    }

    private void withFullImmediate(int accumulatorCode, int code, Operand destination, long value) {
        if (destination instanceof InRegister(Reg register) && register == Reg.RAX) {
            prefixes(0);
            out.put8(sized(accumulatorCode));
        } else {
            withDigit(code, destination, immediateSize());
        }
        immediate(value, immediateSize());
    }

    private void inOpcode(int code, Reg register) {
        prefixes(register.encoding() >> 3 | byteRex(register, type.bytes()));
        opcodeBytes(code + (register.encoding() & 7));
    }

    private void withRegister(int code, Operand register, Operand other, int trailingBytes) {
        Reg named = registerOf(register);
        int rex = byteRex(named, type.bytes());
        if (other instanceof InRegister(Reg source)) rex |= byteRex(source, row.sourceBytes(type));
        withModRm(code, named.encoding(), rex, other, trailingBytes);
    }

    private void withDigit(int code, Operand operand, int trailingBytes) {
        int rex = operand instanceof InRegister(Reg register) ? byteRex(register, type.bytes()) : 0;
        withModRm(code, row.digit(), rex, operand, trailingBytes);
    }

    /// @param trailingBytes the size of the constant that follows, which a distance from the next instruction skips
    private void withModRm(int code, int field, int rex, Operand operand, int trailingBytes) {
        if (operand instanceof ThreadWord) out.put8(FS_PREFIX);
        int extensions = rex | (field >> 3) << 2 | extensionBits(operand);
        if (vex) {
            vexPrefix(extensions);
            out.put8(code);
        } else {
            prefixes(extensions);
            opcodeBytes(row.escape() == 0 ? sized(code) : 0x0F0000 | row.escape() << 8 | (code & 0xFF));
        }
        int modRm = (field & 7) << 3;
        if (operand instanceof InRegister(Reg register)) {
            out.put8(REGISTER_DIRECT | modRm | (register.encoding() & 7));
        } else if (operand instanceof Memory memory) {
            memory(modRm, memory);
        } else if (operand instanceof Linked linked) {
            linked(modRm, linked, trailingBytes);
        } else {
            memory(modRm, new Memory(null, null, 1, ((ThreadWord) operand).offset()));
        }
    }

    /// The bits of a REX prefix that select the upper eight registers as an index and as a base.
    private static int extensionBits(Operand operand) {
        if (operand instanceof InRegister(Reg register)) return isUpper(register);
        if (operand instanceof Memory memory) return isUpper(memory.index()) << 1 | isUpper(memory.base());
        return operand instanceof Linked linked ? isUpper(linked.base()) : 0;
    }

    private static int isUpper(@Nullable Reg register) {
        return register == null ? 0 : register.encoding() >> 3;
    }

    /// Without a REX prefix, the numbers of `spl` to `dil` mean `ah` to `bh`.
    private static int byteRex(Reg register, int bytes) {
        return bytes == 1 && register.encoding() >= 4 ? REX : 0;
    }

    private void memory(int modRm, Memory memory) {
        Reg base = memory.base();
        int displacement = memory.displacement();
        if (base == null) {
            baseAndIndex(modRm, NO_BASE, memory.index(), memory.scale(), true);
            out.put32(displacement);
            return;
        }
        int low = base.encoding() & 7;
        int size = displacement == 0 && low != NO_BASE
                ? 0
                : displacement == (byte) displacement ? DISPLACEMENT_8 : DISPLACEMENT_32;
        baseAndIndex(modRm | size, low, memory.index(), memory.scale(), false);
        if (size == DISPLACEMENT_8) out.put8(displacement);
        if (size == DISPLACEMENT_32) out.put32(displacement);
    }

    private void baseAndIndex(int modRm, int base, @Nullable Reg index, int scale, boolean absolute) {
        if (index == null && base != SIB_FOLLOWS && !absolute) {
            out.put8(modRm | base);
            return;
        }
        out.put8(modRm | SIB_FOLLOWS);
        if (index == null) out.put8(NO_INDEX << 3 | base);
        else out.put8(Integer.numberOfTrailingZeros(scale) << 6 | (index.encoding() & 7) << 3 | base);
    }

    private void linked(int modRm, Linked linked, int trailingBytes) {
        Reg base = linked.base();
        int addend = linked.addend();
        if (base == null) {
            out.put8(modRm | NO_BASE);
            addend -= Integer.BYTES + trailingBytes;
        } else {
            baseAndIndex(modRm | DISPLACEMENT_32, base.encoding() & 7, null, 1, false);
        }
        out.putReference(linked.kind(), linked.symbol(), addend);
    }

    private void prefixes(int rex) {
        if (type == Type.I16 && row.isSized()) out.put8(OPERAND_SIZE_PREFIX);
        int prefix = row.hasLanes() ? lanePrefix() : row.prefix();
        if (prefix != 0) out.put8(prefix);
        if (type == Type.I64) out.put8(REX_W | rex);
        else if (rex != 0) out.put8(REX | rex);
    }

    /// Holds what the other prefixes and the opcode's first bytes would say, with the registers' bits inverted.
    private void vexPrefix(int rex) {
        boolean fused = row.hasLanes() && row.needsVex();
        int prefix = switch (row.hasLanes() && !fused ? lanePrefix() : row.prefix()) {
            case 0 -> 0;
            case 0x66 -> 1;
            case 0xF3 -> 2;
            default -> 3;
        };
        int map = row.escape() == 0 ? 1 : row.escape() == 0x38 ? 2 : 3;
        boolean quad = type == Type.I64 || (fused && type.lane() == Type.F64);
        int last = (~vexRegister & 15) << 3 | (type.isWide() ? 4 : 0) | prefix;
        if (map == 1 && !quad && (rex & 3) == 0) {
            out.put8(0xC5);
            out.put8((~rex & 4) << 5 | last);
        } else {
            out.put8(0xC4);
            out.put8((~rex & 7) << 5 | map);
            out.put8((quad ? 0x80 : 0) | last);
        }
    }

    private int lanePrefix() {
        return switch (type) {
            case F32 -> 0xF3;
            case F64 -> 0xF2;
            case F64X2, F64X4 -> 0x66;
            default -> 0;
        };
    }

    private int sized(int code) {
        return type == Type.I8 && row.hasByteForm() ? code - 1 : code;
    }

    private void opcodeBytes(int code) {
        for (int shift = 24; shift > 0; shift -= Byte.SIZE) {
            if (code >>> shift != 0) out.put8(code >> shift);
        }
        out.put8(code);
    }

    private int immediateSize() {
        return Math.min(type.bytes(), Integer.BYTES);
    }

    private void immediate(long value, int size) {
        for (int i = 0; i < size; i++) {
            out.put8((int) (value >> (Byte.SIZE * i)));
        }
    }

    private static Reg registerOf(Operand operand) {
        return ((InRegister) operand).register();
    }

    private static long valueOf(Operand operand) {
        return ((Immediate) operand).value();
    }
}
