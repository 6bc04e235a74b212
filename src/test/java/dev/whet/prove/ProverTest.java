package dev.whet.prove;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.whet.ir.Constant;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Evaluator;
import dev.whet.opt.local.AlgebraRuleSet;
import dev.whet.rules.Arithmetic;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleParser;
import dev.whet.rules.Vocabulary;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import dev.whet.target.x64.peephole.PeepholeRuleSet;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A proof is worth what its translation is: wrong rules must fail, and each operation and function must mean to the
/// solver what it means to the compiler.
class ProverTest {
    private static final BundledZ3 Z3 = new BundledZ3();

    private static final List<Type> INTEGERS = List.of(Type.I8, Type.I16, Type.I32, Type.I64);
    private static final long[] EDGES = {
        0, 1, -1, 2, 7, 8, 31, 33, 64, 65, -128, 1L << 31, Long.MIN_VALUE, Long.MAX_VALUE
    };
    private static final double[] REALS = {0.0, -0.0, 1, -2.5, 0.1, 3e9, 0x1p-140, Double.POSITIVE_INFINITY};

    private final Prover prover = new Prover(Z3, 1);
    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(sdiv x 2) => (ashr x 1)",
                "(add.nsw (add.nsw x #a) #b) => (add.nsw x (+ #a #b))",
                "(mul.nsw? (mul.nsw? x #a) #b) => (mul.nsw? x (* #a #b))",
                "(add.nsw? (add x #a) 0) => (add.nsw? x #a)",
                "(slt (add x 1) x) => 0",
                "(lshr (shl x #c) #c) => x",
                "(udiv x #c) => (lshr.exact x (trailing-zeros #c)) if (> #c 0) (= (bit-count #c) 1)",
                "(mul x -1) => (sdiv x -1)",
                "(select c:i32 b:i32 0) => (and c b) if (u<= (possible-ones c) 1) (u<= (possible-ones b) 1)",
                "(and x #m) => x if (= (& (known-ones x) (~ #m)) 0)",
                "(ashr x #c) => x if (>= (sign-bits x) (- (width x) 1))",
                "(select (eq x:i8 -128) x n=(neg x)) => n",
                "(shl x 32) => x",
                "(select c x x) => (add x 0)",
                "(udiv (udiv x:i64 #a) #b) => (udiv x (* #a #b)) if (> #a 0xffffffff) (> #b 1) (!= (* #a #b) 0)",
                "(sdiv (mul x:i64 y) y) => x",
                "(srem (srem x:i64 #a) #b) => (srem x #b) if (> #b 0xffffff) (> #a #b)",
                "(lshr (lshr x:i64 #a) #b) => (lshr x (+ #a #b)) if (u< #a 64) (u< #b 64)",
                "(ashr (shl x:i64 #a) #b) => (shl x (- #a #b)) if (u< #a 64) (u<= #b #a)",
                "(mul.nsw (shl.nsw x:i64 #s) #c) => (mul.nsw x (<< #c #s)) if (u< #s 64)",
                "(fadd x 0.0) => x",
                "(feq x x) => 1",
                "(fconvert:f64 (fconvert:f32 x)) => x"
            })
    void aWrongIrRuleFails(String rule) throws IOException {
        assertInstanceOf(Verdict.Wrong.class, verdict("ir", rule));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(mov a 0) => (clear a) if (is-register a)",
                "(copy a b) sum=(add a c) => (lea sum b c 1 0)\n  if (is-register a) (is-register b) (is-register c) (flags-unused sum) (= (width sum) (width a))",
                "(copy a b) (copy b a) => (copy a b)",
                "(mov:i32 a a) =>",
                "(add a 128) => (sub a -128)",
                "(mov a b) (mov:a c d) => (mov c d) (mov a b) if (is-register b) (is-register d) (! (is-register a))"
            })
    void aWrongPeepholeFails(String rule) throws IOException {
        assertInstanceOf(Verdict.Wrong.class, verdict("x64", rule));
    }

    @Test
    void aRuleThatCannotApplyIsNotCalledProved() throws IOException {
        assertEquals(new Verdict.NeverApplies(), verdict("ir", "(add x #c) => x if (< #c 3) (> #c 2)"));
        assertEquals(new Verdict.NeverApplies(), verdict("ir", "(fadd (add x y) z) => z"));
    }

    @Test
    void eachFunctionMeansWhatItDoesInAGuard() throws IOException {
        for (String name :
                "+ - * & | ^ ~ / % << >> >>> min max mask wrap trailing-zeros bit-length bit-count".split(" ")) {
            int arity = name.matches("~|mask|.*-[a-z]+") ? 1 : 2;
            compareFunction(name, arity, (call, value) -> "(= " + call + " " + value + ")");
        }
        compareFunction("bit-count", 1, (call, value) -> (value == 1 ? "(= %s 1)" : "(! (= %s 1))").formatted(call));
        for (String name : "= != < <= > >= u< u<= sum-fits difference-fits product-fits".split(" ")) {
            compareFunction(
                    name, name.endsWith("fits") ? 3 : 2, (call, value) -> value == 0 ? "(! " + call + ")" : call);
        }
    }

    /// The arguments are pinned by guards rather than written in, or the function would be folded in Java.
    private void compareFunction(String name, int arity, BiFunction<String, Long, String> fact) throws IOException {
        for (int i = 0; i < 12; i++) {
            Type type = INTEGERS.get(i % INTEGERS.size());
            long[] values = {
                sample(type).low(), sample(type).low(), sample(type).low()
            };
            String call = "(" + name + " "
                    + String.join(" ", List.of("#a", "#b", "#c").subList(0, arity)) + ")";
            String holds = fact.apply(call, Arithmetic.apply(name, values[0], values[1], values[2]));
            String rule =
                    "(xor (xor (xor #a:%s #b) #c) (not (xor (xor #a #b) #c))) => (if %s -1 0) if (= #a %d) (= #b %d) (= #c %d)"
                            .formatted(type, holds, values[0], values[1], values[2]);
            assertEquals(new Verdict.Proved(), verdict("ir", rule), rule);
        }
    }

    @Test
    void eachOperationMeansWhatItDoesToTheEvaluator() throws IOException {
        var typings = new Typings();
        for (Op op : Op.values()) {
            if (new AlgebraRuleSet().shape(op.mnemonic()) == null) continue;
            List<List<Type>> signatures = typings.signaturesOf(op);
            int compared = 0;
            while (compared < 10) {
                if (compareOperation(op, signatures.get(random.nextInt(signatures.size())))) compared++;
            }
        }
    }

    /// The solver must find the evaluator's value, where the operation is defined.
    private boolean compareOperation(Op op, List<Type> signature) throws IOException {
        Type type = signature.getFirst();
        Constant[] operands = signature.stream().skip(1).map(this::sample).toArray(Constant[]::new);
        boolean truncates = random.nextBoolean();
        Constant expected = Evaluator.evaluate(
                op, type, 0, truncates ? Module.Rounding.TOWARD_ZERO : Module.Rounding.NEAREST, operands);
        var query = new Query(type.bits());
        var operations = new Operations(query);
        List<Operations.Datum> data =
                Stream.of(operands).map(each -> datum(each, operations)).toList();
        String traps = Operations.mayTrap(op, data);
        if (expected == null) {
            query.claim(traps);
        } else {
            Operations.Datum result = operations.apply(op, type, Logic.FALSE, data);
            query.assume(Logic.equal(operations.rounding(), truncates ? "RTZ" : "RNE"));
            String agrees =
                    Logic.equal(result.term(), datum(expected, operations).term());
            query.claim(Logic.and(Logic.not(traps), agrees));
            query.assume(Logic.not(result.poison()));
        }
        assertEquals(
                Answer.UNSAT, check(query.mistake(Logic.TRUE)), op + " of " + List.of(operands) + " is " + expected);
        return check(query.instance(Logic.TRUE)) == Answer.SAT;
    }

    private static Answer check(String assertions) throws IOException {
        return new Session(Z3).check(assertions, Tactic.FLOAT_CIRCUIT.text, Integer.MAX_VALUE);
    }

    private static Operations.Datum datum(Constant constant, Operations operations) {
        return operations.fromBits(
                constant.type(), Bits.of(constant.low(), constant.type().bits()), Logic.FALSE);
    }

    private Constant sample(Type type) {
        if (type.isFloat()) {
            double real = REALS[random.nextInt(REALS.length)];
            return type == Type.F32 ? Constant.f32((float) real) : Constant.f64(real);
        }
        return Constant.of(type, random.nextInt(4) == 0 ? random.nextLong() : EDGES[random.nextInt(EDGES.length)]);
    }

    private Verdict verdict(String about, String rule) throws IOException {
        Vocabulary vocabulary = about.equals("ir") ? new AlgebraRuleSet() : new PeepholeRuleSet();
        var parser = new RuleParser(vocabulary, new Diagnostics(new Sources(), System.err::print));
        List<Rule> cases = parser.parse(SourceFile.of("test.rules", "whet-rules 1\ntested: " + rule));
        return prover.prove(vocabulary, cases, Set.of());
    }
}
