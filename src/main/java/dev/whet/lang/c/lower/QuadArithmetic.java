package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Float128;

/// The operations on `_Float128`, which are calls of the same run-time routines that gcc uses.
final class QuadArithmetic {
    private static final Type QUAD = Float128.CARRIER;
    private static final Constant SIGN = Constant.ofBits(QUAD, 0, Long.MIN_VALUE);
    private static final Constant MAGNITUDE = Constant.ofBits(QUAD, -1, Long.MAX_VALUE);

    private final Emitter code;

    QuadArithmetic(Emitter code) {
        this.code = code;
    }

    /// What the floating-point operation `op` would give, if IR had it for this type.
    Value apply(Op op, Type result, Value... operands) {
        if (operands[0] instanceof Constant left && operands[operands.length - 1] instanceof Constant right) {
            return requireNonNull(Float128.evaluate(op, result, left, right));
        }
        Type source = operands[0].type();
        return switch (op) {
            case FNEG -> code.binary(Op.XOR, operands[0], SIGN);
            case FABS -> code.binary(Op.AND, operands[0], MAGNITUDE);
            case FADD, FSUB, FMUL, FDIV -> call("__" + op.mnemonic().substring(1) + "tf3", result, operands);
            case FCONVERT ->
                call((result == QUAD ? "__extend" : "__trunc") + mode(source) + mode(result) + "2", result, operands);
            case SITOF, UITOF ->
                call((op == Op.SITOF ? "__float" : "__floatun") + mode(source) + "tf", result, operands);
            case FTOSI, FTOUI -> call((op == Op.FTOSI ? "__fixtf" : "__fixunstf") + mode(result), result, operands);
            case FEQ -> compare("__eqtf2", Op.EQ, operands);
            case FNE -> compare("__netf2", Op.NE, operands);
            case FLT -> compare("__lttf2", Op.SLT, operands);
            case FLE -> compare("__letf2", Op.SLE, operands);
            case FGT -> compare("__gttf2", Op.SGT, operands);
            case FGE -> compare("__getf2", Op.SGE, operands);
            case FUNORDERED -> compare("__unordtf2", Op.NE, operands);
            default -> throw new IllegalArgumentException(op.mnemonic() + " does not apply to _Float128");
        };
    }

    private Value compare(String routine, Op withZero, Value[] operands) {
        return code.binary(withZero, call(routine, Type.I32, operands), 0);
    }

    private Value call(String routine, Type result, Value[] operands) {
        return code.builder.callLibrary(routine, result, operands).result();
    }

    /// gcc's name for a type, in the names of routines.
    static String mode(Type type) {
        return switch (type) {
            case I32 -> "si";
            case I64 -> "di";
            case I128 -> "ti";
            case F32 -> "sf";
            case F64 -> "df";
            case F80 -> "xf";
            default -> "tf";
        };
    }
}
