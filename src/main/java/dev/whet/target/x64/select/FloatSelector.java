package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Input.immediate;
import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.Shape;
import dev.whet.target.x64.isa.X64;

/// Selects SSE arithmetic on `f32` and `f64`, as scalars or as the lanes of a vector.
final class FloatSelector {
    /// The type of the bitwise instructions, which work on a whole register.
    private static final Type BITS = Type.F32X4;

    private final Selection code;

    FloatSelector(Selection code) {
        this.code = code;
    }

    Value select(Instruction instruction) {
        Type type = instruction.type();
        Value first = instruction.operand(0);
        return switch (instruction.op()) {
            case FADD -> sum(X64.FADD, first, instruction.operand(1));
            case FMUL -> arithmetic(X64.FMUL, first, instruction.operand(1));
            case FSUB -> sum(X64.FSUB, first, instruction.operand(1));
            case FDIV -> arithmetic(X64.FDIV, first, instruction.operand(1));
            case MIN -> arithmetic(X64.FMIN, first, instruction.operand(1));
            case MAX -> arithmetic(X64.FMAX, first, instruction.operand(1));
            case MASK_EQ -> mask(Op.FEQ, first, instruction.operand(1));
            case MASK_GT -> mask(Op.FLT, instruction.operand(1), first);
            case MASK_GE -> mask(Op.FLE, instruction.operand(1), first);
            case FSQRT -> code.compute(X64.FSQRT, type, code.register(first));
            case FNEG -> withEveryLane(X64.XORPS, first, signBits(type));
            case FABS -> withEveryLane(X64.ANDPS, first, ~signBits(type));
            case FCONVERT, SITOF, FTOSI -> convert(instruction);
            case SELECT -> choose(instruction);
            default -> throw Selection.unsupported(instruction);
        };
    }

    private Register sum(X64 opcode, Value left, Value right) {
        Instruction rightProduct = code.sole(right, Op.FMUL);
        Instruction product = rightProduct != null ? rightProduct : code.sole(left, Op.FMUL);
        if (product == null || !code.processor().fusesProducts()) return arithmetic(opcode, left, right);
        X64 fused = opcode == X64.FADD ? X64.FMADD : rightProduct != null ? X64.FNMADD : X64.FMSUB;
        return code.compute(
                fused,
                left.type(),
                code.register(rightProduct != null ? left : right),
                code.register(product.operand(0)),
                code.registerOrMemory(product.operand(1)));
    }

    private Register arithmetic(X64 opcode, Value left, Value right) {
        boolean swap = opcode.shape() == Shape.COMMUTE && code.isInMemory(left) && !code.isInMemory(right);
        return code.compute(
                opcode, left.type(), code.register(swap ? right : left), code.registerOrMemory(swap ? left : right));
    }

    private static long signBits(Type type) {
        return type.lane() == Type.F32 ? 0x8000_0000_8000_0000L : Long.MIN_VALUE;
    }

    private Register withEveryLane(X64 opcode, Value value, long bits) {
        Type whole = value.type().isWide() ? value.type() : BITS;
        return code.computeAs(
                value.type(), opcode, whole, code.register(value), Input.of(Constant.ofBits(whole, bits, bits)));
    }

    private Register convert(Instruction conversion) {
        Type from = conversion.operand(0).type();
        Type to = conversion.type();
        if (from.isVector() && from.lane() == Type.I64) throw Selection.unsupported(conversion);
        X64 opcode = switch (to) {
            case F32 -> from == Type.F64 ? X64.CVTSD2SS : X64.CVTSI2SS;
            case F64 -> from == Type.F32 ? X64.CVTSS2SD : X64.CVTSI2SD;
            case I32, I64 -> from == Type.F32 ? X64.CVTTSS2SI : X64.CVTTSD2SI;
            case F32X4, F32X8 -> from.lane() == Type.F64 ? X64.CVTPD2PS : X64.CVTDQ2PS;
            case I32X4, I32X8 -> from.lane() == Type.F64 ? X64.CVTTPD2DQ : X64.CVTTPS2DQ;
            case F64X2, F64X4 -> from == Type.F32X4 ? X64.CVTPS2PD : X64.CVTDQ2PD;
            default -> throw Selection.unsupported(conversion);
        };
        return code.computeAs(
                to, opcode, to.isInteger() || to.isWide() ? to : from, code.registerOrMemory(conversion.operand(0)));
    }

    /// Selects by a comparison of the result's own type; any other select has become a branch.
    private Register choose(Instruction select) {
        Instruction comparison = requireNonNull(select.operand(0).definition());
        boolean swap = comparison.op() == Op.FGT || comparison.op() == Op.FGE;
        Op op = swap ? comparison.op().swapped() : comparison.op();
        Value left = comparison.operand(swap ? 1 : 0);
        Value right = comparison.operand(swap ? 0 : 1);
        Value ifTrue = select.operand(1);
        Value ifFalse = select.operand(2);
        // Like these selects, the instructions give their second operand for a NaN and for two zeros.
        if (op == Op.FLT && ifTrue.equals(left) && ifFalse.equals(right)) return arithmetic(X64.FMIN, left, right);
        if (op == Op.FLT && ifTrue.equals(right) && ifFalse.equals(left)) return arithmetic(X64.FMAX, right, left);

        Type type = select.type();
        Input mask = Input.of(mask(op, left, right));
        if (ifFalse.isZero()) return code.computeAs(type, X64.ANDPS, BITS, mask, code.register(ifTrue));
        if (ifTrue.isZero()) return code.computeAs(type, X64.ANDNPS, BITS, mask, code.register(ifFalse));
        Register chosen = code.computeAs(type, X64.ANDPS, BITS, code.register(ifTrue), mask);
        Register other = code.computeAs(type, X64.ANDNPS, BITS, mask, code.register(ifFalse));
        return code.computeAs(type, X64.ORPS, BITS, Input.of(chosen), Input.of(other));
    }

    private Register mask(Op comparison, Value left, Value right) {
        return code.compute(X64.FCMP, left.type(), code.register(left), code.register(right), predicate(comparison));
    }

    private static Input predicate(Op comparison) {
        return immediate(
                switch (comparison) {
                    case FEQ -> 0;
                    case FLT -> 1;
                    case FLE -> 2;
                    case FUNORDERED -> 3;
                    default -> 4;
                });
    }
}
