package dev.whet.opt.local;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Replaces calls of the C library whose arguments have turned out to be special.
///
///     strlen("whet")     =>     4
///     memcmp(p, q, 4) == 0     =>     (load i32 p) == (load i32 q)
///
/// A call is left alone unless its types are the standard's. Functions that are operations whatever their arguments,
/// such as `memcpy` and `sqrt`, never get here: the front end lowers them.
public final class SimplifyLibraryCalls implements Pass {
    private static final int LONGEST_COMPARISON = 16;

    @Override
    public void run(Function function, PassContext context) {
        for (Block block : function.blocks()) {
            for (Instruction call = block.first(); call != null; call = call.next()) {
                Function callee = call.callee();
                if (callee == null || !DescribeLibrary.isFromLibrary(callee)) {
                    continue;
                }
                Value result = simplify(call, callee);
                if (result != null) {
                    context.remarks().applied(call, "does without the call of %s", callee);
                    call.replaceWith(result);
                }
            }
        }
    }

    private static @Nullable Value simplify(Instruction call, Function callee) {
        return switch (callee.name()) {
            case "strlen" -> takes(call, Type.I64, Type.PTR) ? length(call) : null;
            case "strcpy" -> takes(call, Type.PTR, Type.PTR, Type.PTR) ? copyString(call) : null;
            case "strcmp" -> takes(call, Type.I32, Type.PTR, Type.PTR) ? compareStrings(call, Long.MAX_VALUE) : null;
            case "strncmp" ->
                takes(call, Type.I32, Type.PTR, Type.PTR, Type.I64) && call.operand(3) instanceof Constant limit
                        ? compareStrings(call, limit.low() < 0 ? Long.MAX_VALUE : limit.low())
                        : null;
            case "memcmp" ->
                takes(call, Type.I32, Type.PTR, Type.PTR, Type.I64) && call.operand(3) instanceof Constant size
                        ? compareMemory(call, size.low())
                        : null;
            case "pow" -> takes(call, Type.F64, Type.F64, Type.F64) ? square(call, Constant.f64(2)) : null;
            case "powf" -> takes(call, Type.F32, Type.F32, Type.F32) ? square(call, Constant.f32(2)) : null;
            case "copysign" -> takes(call, Type.F64, Type.F64, Type.F64) ? copySign(call) : null;
            case "copysignf" -> takes(call, Type.F32, Type.F32, Type.F32) ? copySign(call) : null;
            default -> null;
        };
    }

    private static boolean takes(Instruction call, Type result, Type... parameters) {
        boolean matches = call.type() == result && call.operandCount() == parameters.length + 1;
        for (int i = 0; matches && i < parameters.length; i++) {
            matches = call.operand(i + 1).type() == parameters[i];
        }
        return matches;
    }

    private static @Nullable Value length(Instruction call) {
        byte[] text = constantString(call, 1);
        return text == null ? null : Constant.i64(text.length);
    }

    private static @Nullable Value copyString(Instruction call) {
        byte[] text = constantString(call, 2);
        if (text == null) {
            return null;
        }
        Builder.before(call).copyMemory(call.operand(1), call.operand(2), text.length + 1L);
        return call.operand(1);
    }

    private static @Nullable Value compareStrings(Instruction call, long limit) {
        byte[] left = constantString(call, 1);
        byte[] right = constantString(call, 2);
        if (left != null && right != null) {
            int order = Arrays.compareUnsigned(
                    left, 0, (int) Math.min(left.length, limit), right, 0, (int) Math.min(right.length, limit));
            return Constant.i32(Integer.signum(order));
        }
        boolean oneIsEmpty = (left != null && left.length == 0) || (right != null && right.length == 0);
        return limit <= 1 || oneIsEmpty ? compareMemory(call, Math.min(limit, 1)) : null;
    }

    private static @Nullable Value compareMemory(Instruction call, long size) {
        Builder builder = Builder.before(call);
        if (size == 0) {
            return Constant.i32(0);
        }
        if (size == 1) {
            return builder.binary(
                    Op.SUB,
                    builder.resize(load(builder, Type.I8, call.operand(1), 0), Type.I32, false),
                    builder.resize(load(builder, Type.I8, call.operand(2), 0), Type.I32, false));
        }
        if (size < 0 || size > LONGEST_COMPARISON || !isOnlyTestedForZero(call.result())) {
            return null;
        }
        // Two loads, which may overlap, cover any such size.
        Type type = Type.integer(Math.min(Long.BYTES, Integer.highestOneBit((int) size)));
        Value difference = differingBits(builder, call, type, 0);
        if (size > type.bytes()) {
            difference =
                    builder.binary(Op.OR, difference, differingBits(builder, call, type, (int) size - type.bytes()));
        }
        return builder.binary(Op.NE, difference, 0);
    }

    private static Value differingBits(Builder builder, Instruction call, Type type, int offset) {
        return builder.binary(
                Op.XOR, load(builder, type, call.operand(1), offset), load(builder, type, call.operand(2), offset));
    }

    private static Value load(Builder builder, Type type, Value address, int offset) {
        return builder.load(type, address, offset, Access.ANY).result();
    }

    private static boolean isOnlyTestedForZero(Register value) {
        for (Use use = value.firstUse(); use != null; use = use.next()) {
            Instruction user = use.user();
            boolean isTest = switch (user.op()) {
                case EQ, NE -> user.operand(1) instanceof Constant constant && constant.isZero();
                case BRANCH, SELECT -> use.index() == 0;
                default -> false;
            };
            if (!isTest) {
                return false;
            }
        }
        return true;
    }

    /// The product is the correctly rounded square. As with gcc, an overflow then leaves `errno` alone.
    private static @Nullable Value square(Instruction call, Constant two) {
        return call.operand(2).equals(two)
                ? Builder.before(call).binary(Op.FMUL, call.operand(1), call.operand(1))
                : null;
    }

    private static Value copySign(Instruction call) {
        Builder builder = Builder.before(call);
        Type bits = Type.integer(call.type().bytes());
        long magnitudeMask = bits.mask() >>> 1;
        Value magnitude = builder.binary(Op.AND, builder.bitcast(call.operand(1), bits), magnitudeMask);
        Value sign = builder.binary(Op.AND, builder.bitcast(call.operand(2), bits), ~magnitudeMask);
        return builder.bitcast(builder.binary(Op.OR, magnitude, sign), call.type());
    }

    /// The bytes before the terminator of the string that an argument points to, if they can never change.
    private static byte @Nullable [] constantString(Instruction call, int argument) {
        if (!(call.operand(argument) instanceof Address address && address.symbol() instanceof Global global)
                || !global.isReadOnly()
                || !call.block().function().module().hasExactDefinition(global)
                || !global.relocations().isEmpty()
                || address.offset() < 0) {
            return null;
        }
        byte[] bytes = global.leadingBytes();
        int start = (int) Math.min(address.offset(), bytes.length);
        int end = start;
        while (end < bytes.length && bytes[end] != 0) {
            end++;
        }
        return Math.max(end, address.offset()) < global.size() ? Arrays.copyOfRange(bytes, start, end) : null;
    }
}
