package dev.whet.opt.local;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.analysis.KnownBits;
import dev.whet.ir.Constant;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.rules.Term;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// What the guards of rules are told about random expressions is true of every value that those take.
class KnownBitsTest {
    private static final List<String> OPCODES =
            List.of("add sub mul udiv urem and or xor shl lshr ashr neg not clz ctz popcount sext zext trunc select ult"
                    .split(" "));

    private final AlgebraRuleSet vocabulary = new AlgebraRuleSet();
    private final SplittableRandom random = new SplittableRandom(1);
    private int names;

    @Test
    void isNeverContradicted() {
        int informative = 0;
        for (int i = 0; i < 150_000; i++) {
            Specimen specimen = Specimen.of(operation(random.nextInt(3)), random);
            if (specimen != null && specimen.exit().operand(0).type().isInteger() && check(specimen)) {
                informative++;
            }
        }
        assertTrue(informative > 5_000, "only " + informative + " expressions had known bits");
    }

    private boolean check(Specimen specimen) {
        Value value = specimen.exit().operand(0);
        KnownBits known = KnownBits.of(value);
        int signBits = KnownBits.signBits(value);
        Formula formula = Formula.of(value);
        Constant[] arguments = new Constant[specimen.function.registerCount()];
        for (int input = 0; input < 12; input++) {
            for (Register parameter : specimen.function.parameters()) {
                arguments[parameter.id()] = specimen.sample(parameter.type());
            }
            Constant result = formula.evaluate(arguments);
            if (result != null) {
                long bits = result.low();
                assertEquals(bits, (bits | known.ones()) & known.possibleOnes(), () -> formula + " " + known);
                assertEquals(bits >> 63, bits >> (value.type().bits() - signBits), () -> formula + " " + signBits);
            }
        }
        return !known.equals(KnownBits.NOTHING);
    }

    private Term.Operation operation(int depth) {
        String opcode = OPCODES.get(random.nextInt(OPCODES.size()));
        List<Term> operands = Stream.generate(() -> operand(depth))
                .limit(vocabulary.shape(opcode).operands().size())
                .toList();
        return new Term.Operation(opcode, operands, null, null, List.of(), List.of(), false);
    }

    private Term operand(int depth) {
        if (depth > 0 && random.nextBoolean()) {
            return operation(depth - 1);
        }
        return new Term.Variable((random.nextInt(3) == 0 ? "#c" : "x") + names++, null);
    }
}
