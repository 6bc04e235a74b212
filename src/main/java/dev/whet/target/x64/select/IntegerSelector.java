package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Input.immediate;
import static dev.whet.target.x64.select.Selection.exact;
import static dev.whet.target.x64.select.Selection.wide;
import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;
import org.jspecify.annotations.Nullable;

/// Selects integer and pointer arithmetic. Every 32-bit result has zeros above it, which [UpperBits] relies on.
final class IntegerSelector {
    /// What one `lea` can multiply by, largest first so that 9 is not taken for 3 times 3.
    private static final int[] LEA_FACTORS = {9, 5, 3};

    private final Selection code;

    IntegerSelector(Selection code) {
        this.code = code;
    }

    Value select(Instruction instruction) {
        Type type = wide(instruction.type());
        Value first = instruction.operand(0);
        return switch (instruction.op()) {
            case ADD, PTRADD -> add(instruction, type);
            case SUB -> subtract(first, instruction.operand(1), type);
            case MUL -> multiply(first, instruction.operand(1), type);
            case AND -> and(first, instruction.operand(1), type);
            case OR, XOR -> commutative(opcodeFor(instruction.op()), first, instruction.operand(1), type);
            case SHL -> shift(instruction, type);
            case LSHR, ASHR, ROTL, ROTR -> shift(instruction, exact(instruction.type()));
            case NEG -> code.compute(X64.NEG, type, code.register(first));
            case NOT -> code.compute(X64.NOT, type, code.register(first));
            case SDIV, SREM, UDIV, UREM -> divide(instruction, type);
            case SMULH, UMULH -> multiplyHigh(instruction, type);
            case POPCOUNT -> code.compute(X64.POPCNT, type, code.register(first));
            case CLZ -> {
                if (code.processor().has(Feature.LZCNT)) yield code.compute(X64.LZCNT, type, code.register(first));
                Register highest = code.compute(X64.BSR, type, code.register(first));
                yield code.compute(X64.XOR, type, Input.of(highest), immediate(type.bits() - 1));
            }
            case CTZ -> code.compute(X64.TZCNT, type, code.register(first));
            case BSWAP -> swapBytes(first);
            case SEXT -> code.compute(X64.extensionOf(first.type(), true), type, code.exactRegisterOrMemory(first));
            case ZEXT -> zeroExtend(first.type(), code.exactRegisterOrMemory(first));
            case TRUNC -> first;
            default -> throw Selection.unsupported(instruction);
        };
    }

    /// The instruction for an operation that works in place, whether on a register or on memory.
    static X64 opcodeFor(Op op) {
        return switch (op) {
            case ADD, PTRADD -> X64.ADD;
            case SUB -> X64.SUB;
            case AND -> X64.AND;
            case OR -> X64.OR;
            case XOR -> X64.XOR;
            case SHL -> X64.SHL;
            case LSHR -> X64.SHR;
            case ASHR -> X64.SAR;
            case ROTL -> X64.ROL;
            case ROTR -> X64.ROR;
            default -> throw new IllegalArgumentException(op + " does not work in place");
        };
    }

    private Register add(Instruction sum, Type type) {
        Input address = code.addresses().forSum(sum);
        if (address != null) return code.compute(X64.LEA, type, address);
        Register result = commutative(X64.ADD, sum.operand(0), sum.operand(1), type);
        requireNonNull(result.definition())
                .set(Flag.NO_SIGNED_WRAP, sum.has(Flag.NO_SIGNED_WRAP) && sum.type() == type);
        return result;
    }

    private Register subtract(Value left, Value right, Type type) {
        if (right instanceof Constant constant
                && Constant.of(type, -constant.low()).fitsInt()) {
            return code.compute(X64.ADD, type, code.register(left), Input.of(Constant.of(type, -constant.low())));
        }
        return code.compute(X64.SUB, type, code.register(left), code.anywhere(right));
    }

    private Register commutative(X64 opcode, Value left, Value right, Type type) {
        boolean swap = right instanceof Register && (left instanceof Constant || code.isInMemory(left));
        return code.compute(opcode, type, code.register(swap ? right : left), code.anywhere(swap ? left : right));
    }

    private Register and(Value left, Value right, Type type) {
        if (!(right instanceof Constant constant)) return andRegisters(left, right, type);
        long mask = constant.low();
        if (mask == 0xFF || mask == 0xFFFF || mask == 0xFFFF_FFFFL) {
            return zeroExtend(Type.integer(Long.bitCount(mask) / Byte.SIZE), code.exactRegisterOrMemory(left));
        }
        boolean narrow = mask >>> Integer.SIZE == 0;
        return commutative(X64.AND, left, narrow ? Constant.i32((int) mask) : right, narrow ? Type.I32 : type);
    }

    private Register andRegisters(Value left, Value right, Type type) {
        boolean leftInverted = code.sole(left, Op.NOT) != null;
        Instruction inversion = code.sole(leftInverted ? left : right, Op.NOT);
        if (inversion == null || !code.processor().has(Feature.BMI)) return commutative(X64.AND, left, right, type);
        return code.compute(
                X64.ANDN, type, code.register(inversion.operand(0)), code.register(leftInverted ? right : left));
    }

    private Register zeroExtend(Type from, Input source) {
        return code.compute(X64.extensionOf(from, false), Type.I32, source);
    }

    private Register multiply(Value left, Value right, Type type) {
        if (left instanceof Constant && right instanceof Register) return multiply(right, left, type);
        if (!(right instanceof Constant constant) || !constant.fitsInt()) {
            return commutative(X64.IMUL, left, right, type);
        }
        Register cheap = multiplyInTwoSteps(left, (int) constant.low(), type);
        return cheap != null
                ? cheap
                : code.compute(X64.IMUL_CONSTANT, type, code.registerOrMemory(left), Input.of(constant));
    }

    /// Two shifts or `lea`s take two cycles, and `imul` three.
    private @Nullable Register multiplyInTwoSteps(Value value, int factor, Type type) {
        if (factor < 2) return null;
        if (Integer.bitCount(factor) == 1) return shiftLeft(code.register(value), factor, type);
        for (int first : LEA_FACTORS) {
            int rest = factor / first;
            if (factor % first != 0 || (Integer.bitCount(rest) != 1 && rest != 3 && rest != 5 && rest != 9)) continue;
            Register product = scale(code.register(value).value(), first, type);
            if (rest == 1) return product;
            return Integer.bitCount(rest) == 1 ? shiftLeft(Input.of(product), rest, type) : scale(product, rest, type);
        }
        return null;
    }

    private Register shiftLeft(Input value, int powerOfTwo, Type type) {
        return code.compute(X64.SHL, type, value, immediate(Integer.numberOfTrailingZeros(powerOfTwo)));
    }

    private Register scale(Value register, int factor, Type type) {
        return code.compute(X64.LEA, type, new Input(register, true, register, factor - 1, 0));
    }

    private Register shift(Instruction shift, Type type) {
        Input value = code.register(shift.operand(0));
        Input count = count(shift.operand(1), type);
        Register moved = code.processor().has(Feature.BMI2) && type.bits() >= Integer.SIZE
                ? shiftToAnyRegister(shift.op(), value, count, type)
                : null;
        return moved != null ? moved : code.compute(opcodeFor(shift.op()), type, value, count);
    }

    /// These forms keep their operand, and take a count from any register.
    private @Nullable Register shiftToAnyRegister(Op op, Input value, Input count, Type type) {
        boolean rotates = op == Op.ROTL || op == Op.ROTR;
        if (count.value() instanceof Constant places) {
            long right = (op == Op.ROTL ? -places.low() : places.low()) & (type.bits() - 1);
            return rotates ? code.compute(X64.RORX, type, value, immediate(right)) : null;
        }
        return rotates
                ? null
                : code.compute(op == Op.SHL ? X64.SHLX : op == Op.LSHR ? X64.SHRX : X64.SARX, type, value, count);
    }

    /// The processor takes a count modulo the width, as the IR does, so a mask or an extension of it can go.
    Input count(Value count, Type type) {
        int mask = wide(type).bits() - 1;
        if (count instanceof Constant constant) return immediate(constant.low() & mask);
        Value source = count;
        for (int i = 0; i < Selection.MAX_CHAIN; i++) {
            Instruction definition = source.definition();
            if (definition == null || !keepsBits(definition, mask)) break;
            source = definition.operand(0);
        }
        return code.register(source);
    }

    private static boolean keepsBits(Instruction instruction, int mask) {
        return switch (instruction.op()) {
            case ZEXT, SEXT -> true;
            case AND -> instruction.operand(1) instanceof Constant kept && (kept.low() & mask) == mask;
            default -> false;
        };
    }

    private Value swapBytes(Value value) {
        return switch (value.type()) {
            case I8 -> value;
            case I16 -> code.compute(X64.ROL, Type.I16, code.register(value), immediate(Byte.SIZE));
            default -> code.compute(X64.BSWAP, value.type(), code.register(value));
        };
    }

    private Register divide(Instruction division, Type type) {
        boolean signed = division.op() == Op.SDIV || division.op() == Op.SREM;
        boolean quotient = division.op() == Op.SDIV || division.op() == Op.UDIV;
        code.perform(
                signed ? Pseudo.SIGNED_DIVIDE : Pseudo.UNSIGNED_DIVIDE,
                type,
                code.register(division.operand(0)),
                code.registerOrMemory(division.operand(1)));
        takePartner(division, Reg.RDX);
        return code.resultIn(quotient ? Reg.RAX : Reg.RDX, type);
    }

    private Register multiplyHigh(Instruction product, Type type) {
        // Loading a constant straight into rax saves a move.
        int inRax = product.operand(1) instanceof Constant ? 1 : 0;
        Register high = code.compute(
                product.op() == Op.SMULH ? Pseudo.SIGNED_MULTIPLY_HIGH : Pseudo.UNSIGNED_MULTIPLY_HIGH,
                type,
                code.register(product.operand(inRax)),
                code.registerOrMemory(product.operand(1 - inRax)));
        takePartner(product, Reg.RAX);
        return high;
    }

    private void takePartner(Instruction leader, Reg register) {
        Instruction next = requireNonNull(leader.next());
        if (yieldsBoth(leader, next)) code.replace(next, code.resultIn(register, next.type()));
    }

    /// Whether the machine instruction for `leader` also leaves the result of `partner`.
    static boolean yieldsBoth(Instruction leader, Instruction partner) {
        Op wanted = switch (leader.op()) {
            case SDIV -> Op.SREM;

            case UDIV -> Op.UREM;

            case SMULH, UMULH -> Op.MUL;
            default -> null;
        };
        return partner.op() == wanted
                && leader.operand(0).equals(partner.operand(0))
                && leader.operand(1).equals(partner.operand(1));
    }
}
