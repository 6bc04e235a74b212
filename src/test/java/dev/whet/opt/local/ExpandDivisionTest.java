package dev.whet.opt.local;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.Verifier;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import dev.whet.target.x64.X64Target;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/// Compares expanded divisions with real ones: all of them in 8 bits, and elsewhere next to multiples of the divisor,
/// where a reciprocal that is slightly off first shows.
class ExpandDivisionTest {
    private static final PassContext CONTEXT = new PassContext(new X64Target().costs(), Remarks.NONE);

    private enum Variant {
        PLAIN,
        EXACT,
        TESTED_FOR_ZERO,
        MASKED_DIVIDEND
    }

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void keepsEveryResult() {
        for (Type type : List.of(Type.I8, Type.I16, Type.I32, Type.I64)) {
            for (long divisor : divisors(type)) {
                for (Op op : List.of(Op.SDIV, Op.UDIV, Op.SREM, Op.UREM)) {
                    Constant constant = Constant.of(type, divisor);
                    check(op, constant, Variant.PLAIN);
                    check(op, constant, op == Op.SDIV || op == Op.UDIV ? Variant.EXACT : Variant.TESTED_FOR_ZERO);
                    check(op, constant, Variant.MASKED_DIVIDEND);
                }
            }
        }
    }

    private Set<Long> divisors(Type type) {
        Set<Long> divisors = new TreeSet<>();
        for (long small = 1; small <= 130; small++) {
            divisors.addAll(List.of(small, -small));
        }
        for (int bit = 7; bit < type.bits(); bit++) {
            long power = 1L << bit;
            long any = random.nextLong() >>> (63 - bit);
            divisors.addAll(List.of(power - 1, power, power + 1, -power, 1 - power, any, -any, any * 14));
        }
        divisors.removeIf(divisor -> (divisor & type.mask()) == 0);
        return divisors;
    }

    private void check(Op op, Constant divisor, Variant variant) {
        Type type = divisor.type();
        Type resultType = variant == Variant.TESTED_FOR_ZERO ? Type.I32 : type;
        Function function = new Module("test").addFunction("f", Signature.of(resultType, type));
        Builder builder = new Builder(function.define());
        function.setSsa(true);
        long mask = variant == Variant.MASKED_DIVIDEND ? type.mask() >>> random.nextInt(1, type.bits()) : type.mask();
        Value dividend = builder.binary(Op.AND, function.parameters().getFirst(), mask);
        Instruction division = builder.emit(op, type, dividend, divisor);
        division.set(Flag.EXACT, variant == Variant.EXACT);
        Value result = division.result();
        Op test = random.nextBoolean() ? Op.EQ : Op.NE;
        builder.returnWith(variant == Variant.TESTED_FOR_ZERO ? builder.binary(test, result, 0) : result);

        Formula before = Formula.of(function.entry().terminator().operand(0));
        new ExpandDivision().run(function, CONTEXT);
        Verifier.verify(function);
        assertFalse(division.isInBlock());
        Formula after = Formula.of(function.entry().terminator().operand(0));
        for (long input : dividends(divisor, mask)) {
            Constant[] arguments = {Constant.of(type, input)};
            Constant expected = before.evaluate(arguments);
            if (expected != null) {
                assertEquals(expected, after.evaluate(arguments), () -> before + " => " + after + " for " + input);
            }
        }
    }

    private long[] dividends(Constant divisor, long mask) {
        if (divisor.type() == Type.I8) {
            return LongStream.range(0, 256).toArray();
        }
        return LongStream.of(0, divisor.low(), mask, mask >>> 1, ~(mask >>> 1), random.nextLong() & mask)
                .flatMap(near -> LongStream.of(
                        near, near - near % divisor.low(), near - Long.remainderUnsigned(near, divisor.unsigned())))
                .flatMap(near -> LongStream.of(near - 1, near, near + 1))
                .toArray();
    }
}
