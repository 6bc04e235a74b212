package dev.whet.ir.eval;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Samples.Operation;
import dev.whet.ir.text.IrParser;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Holds the evaluator to what this machine computes, through programs that gcc builds.
class EvaluatorTest {
    private static final int SAMPLES_PER_OPERATION = Integer.getInteger("samples", 60);

    private static final String PRELUDE = """
            #include <fenv.h>
            #include <math.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            typedef signed char i8; typedef short i16; typedef int i32; typedef long i64; typedef __int128 i128;
            typedef unsigned char ui8; typedef unsigned short ui16; typedef unsigned ui32; typedef unsigned long ui64;
            typedef unsigned __int128 ui128;
            typedef float f32; typedef double f64; typedef long double f80;
            #define RESULT(R, e) R r = e; memcpy(out, &r, sizeof r)
            #define CASE(n, R, T, U, e) case n: { T a, b; U x, y; enum { W = 8 * sizeof a, M = W < 32 ? 31 : W - 1 }; \\
                memcpy(&a, in, sizeof a); memcpy(&b, in + 2, sizeof a); x = a; y = b; RESULT(R, e); break; }
            #define BITS(R, v) ({ R bits; memcpy(&bits, &v, sizeof bits); bits; })
            #define ROOT(v) ({ typeof(v) t = v; \\
                if (sizeof t == 4) asm("sqrtss %0, %0" : "+x"(*(f32 *)&t)); \\
                else if (sizeof t == 8) asm("sqrtsd %0, %0" : "+x"(*(f64 *)&t)); \\
                else asm("fsqrt" : "+t"(*(f80 *)&t)); t; })
            """;

    @TempDir
    Path folder;

    @Test
    void everyScalarOperationGivesWhatTheHardwareDoes() throws Exception {
        List<Operation> operations = Samples.operations();
        Samples samples = new Samples();
        List<String> inputs = new ArrayList<>();
        List<Constant> results = new ArrayList<>();
        List<String> descriptions = new ArrayList<>();
        for (int i = 0; i < operations.size() * SAMPLES_PER_OPERATION; i++) {
            Operation operation = operations.get(i % operations.size());
            Rounding rounding = Rounding.values()[i / operations.size() % 2];
            Constant[] operands = samples.operands(operation);
            Constant result = Evaluator.evaluate(operation.op(), operation.result(), 0, rounding, operands);
            if (result == null || isUnspecifiedInC(operation, operands)) continue;
            inputs.add(i % operations.size() + " " + rounding.ordinal() + words(operands[0])
                    + words(operands[operands.length - 1]));
            results.add(result);
            descriptions.add(operation + " " + rounding + " " + Arrays.toString(operands));
        }
        List<String> outputs = runWithGcc(program(operations), inputs);
        for (int i = 0; i < results.size(); i++) {
            assertEquals(constant(results.get(i).type(), outputs.get(i)), results.get(i), descriptions.get(i));
        }
    }

    private static boolean isUnspecifiedInC(Operation operation, Constant[] operands) {
        Constant first = operands[0];
        return switch (operation.op()) {
            case CLZ, CTZ -> first.isZero();
            // gcc may exchange the operands, and SSE gives the first of two NaNs.
            case FADD, FMUL ->
                first.type() != Type.F80 && Stream.of(operands).allMatch(each -> Double.isNaN(each.toDouble()));
            case FTOUI -> !isInRange(first, operation.result().bits(), false);
            case FTOSI -> operation.result() == Type.I128 && !isInRange(first, 127, true);
            default -> false;
        };
    }

    private static boolean isInRange(Constant number, int bits, boolean signed) {
        Real value = SoftFloat.decode(number);
        return value.kind() == Real.Kind.FINITE
                && (signed || !value.negative())
                && value.inUnitsOf(0).bitLength() <= bits;
    }

    private static String program(List<Operation> operations) {
        StringBuilder cases = new StringBuilder();
        for (int i = 0; i < operations.size(); i++) {
            Operation each = operations.get(i);
            String unsigned = (each.operand().isInteger() ? "u" : "") + each.operand();
            cases.append("CASE(%d, %s, %s, %s, (%s))\n"
                    .formatted(i, each.result(), each.operand(), unsigned, expression(each)));
        }
        return """
                int main(void) {
                    int n, toward_zero;
                    ui64 in[4], out[2] = {0};
                    while (scanf("%d %d %lx %lx %lx %lx", &n, &toward_zero, in, in + 1, in + 2, in + 3) == 6) {
                        fesetround(toward_zero ? FE_TOWARDZERO : FE_TONEAREST);
                        switch (n) { CASES }
                        printf("%lx %lx\\n", out[0], out[1]);
                    }
                }
                """.replace("CASES", cases);
    }

    /// `a` and `b` are the operands, `x` and `y` the same unsigned, `W` their width and `M` the mask of a shift count.
    private static String expression(Operation operation) {
        return switch (operation.op()) {
            case ADD, FADD -> "a + b";
            case SUB, FSUB -> "a - b";
            case MUL, FMUL -> "a * b";
            case SDIV, FDIV -> "a / b";
            case UDIV -> "x / y";
            case SREM -> "a % b";
            case UREM -> "x % y";
            case SMULH -> "(i128)a * b >> W";
            case UMULH -> "(ui128)x * y >> W";
            case AND -> "a & b";
            case OR -> "a | b";
            case XOR -> "a ^ b";
            case SHL -> "x << (b & M)";
            case LSHR -> "x >> (b & M)";
            case ASHR -> "a >> (b & M)";
            case ROTL -> "x << y % W | x >> (W - y % W) % W";
            case ROTR -> "x >> y % W | x << (W - y % W) % W";
            case NEG, FNEG -> "-a";
            case NOT -> "~a";
            case CLZ -> "__builtin_clzl(x) - (64 - W)";
            case CTZ -> "__builtin_ctzl(x)";
            case POPCOUNT -> "__builtin_popcountl(x) + __builtin_popcountl((ui128)x >> 64)";
            case BSWAP -> "__builtin_bswap128(x) >> (128 - W)";
            case EQ, FEQ -> "a == b";
            case NE, FNE -> "a != b";
            case SLT, FLT -> "a < b";
            case SLE, FLE -> "a <= b";
            case SGT, FGT -> "a > b";
            case SGE, FGE -> "a >= b";
            case ULT -> "x < y";
            case ULE -> "x <= y";
            case UGT -> "x > y";
            case UGE -> "x >= y";
            case FABS -> "_Generic(a, f32: fabsf, f64: fabs, f80: fabsl)(a)";
            case FSQRT -> "ROOT(a)";
            case FUNORDERED -> "isunordered(a, b)";
            case ZEXT, UITOF -> "x";
            case FTOUI -> "(u" + operation.result() + ")a";
            case BITCAST -> "BITS(" + operation.result() + ", a)";
            default -> "a";
        };
    }

    @Test
    void literalsRoundAsTheCLibraryRoundsThem() throws Exception {
        List<String> literals = new ArrayList<>(List.of(
                "0.1",
                "1e4932",
                "1.18973149535723176506e4932",
                "1.8225997659412373013e-4951",
                "0x1p-16446",
                "0x1.8p-16446",
                "1e999999999999999999999",
                "1e-999999999999999999999",
                "0e999999",
                "0x.8p99999999999",
                ".5",
                "5.",
                "16777217",
                "9007199254740993",
                "18446744073709551617",
                "18446744073709551617." + "0".repeat(20_000) + "1",
                "0." + "0".repeat(20_000) + "1e20001",
                "0x1.0000000000000001p0",
                "-0x1.00000000000000030p0"));
        Random random = new Random(3);
        for (int i = 0; i < 500; i++) {
            BigInteger digits = new BigInteger(random.nextInt(1, 100), random);
            int range = List.of(50, 340, 5000).get(i % 3);
            literals.add(digits + "e" + random.nextInt(-range, range));
            literals.add("0x." + digits.toString(16) + "p" + random.nextInt(-range, range) * 10 / 3);
        }
        List<String> outputs = runWithGcc("""
                int main(void) {
                    static char text[30000];
                    for (ui64 out[2]; scanf("%s", text) == 1;) {
                        { RESULT(f32, strtof(text, 0)); printf("%lx 0\\n", out[0]); }
                        { RESULT(f64, strtod(text, 0)); printf("%lx 0\\n", out[0]); }
                        { RESULT(f80, strtold(text, 0)); printf("%lx %lx\\n", out[0], out[1]); }
                    }
                }
                """, literals);
        for (int i = 0; i < 3 * literals.size(); i++) {
            Type type = List.of(Type.F32, Type.F64, Type.F80).get(i % 3);
            Constant parsed = FloatLiterals.parse(type, literals.get(i / 3));
            assertEquals(constant(type, outputs.get(i)), parsed, literals.get(i / 3));
            if (FloatLiterals.isFinite(parsed))
                assertEquals(parsed, FloatLiterals.parse(type, FloatLiterals.format(parsed)));
        }
    }

    @Test
    void malformedLiteralsAreRefused() {
        for (String text : List.of("", ".", "0x", "1e", "1e+", "1.2.3", "1f", "0xg", "--1")) {
            assertThrows(NumberFormatException.class, () -> FloatLiterals.parse(Type.F64, text), text);
        }
    }

    @Test
    void aDivisionThatTrapsIsNotFolded() {
        assertNull(evaluate(Op.UREM, Type.I32, "1", "0"));
        assertNull(evaluate(Op.SDIV, Type.I8, "-128", "-1"));
        assertNull(evaluate(Op.SREM, Type.I128, "0x80000000000000000000000000000000", "-1"));
        assertNull(evaluate(Op.SDIV, Type.I64X2, "<1, 2>", "<1, 0>"));
    }

    @Test
    void vectorsWorkLaneByLane() {
        assertEquals(
                IrParser.parseConstant(Type.I32X4, "<0, 22, 33, -2147483648>"),
                evaluate(Op.ADD, Type.I32X4, "<-1, 2, 3, 2147483647>", "<1, 20, 30, 1>"));
        assertEquals(
                IrParser.parseConstant(Type.F32X4, "<-1.5, -1.5, -1.5, -1.5>"),
                Evaluator.evaluate(Op.SPLAT, Type.F32X4, 0, Rounding.NEAREST, Constant.f32(-1.5f)));
    }

    private static @Nullable Constant evaluate(Op op, Type type, String left, String right) {
        return Evaluator.evaluate(
                op, type, 0, Rounding.NEAREST, IrParser.parseConstant(type, left), IrParser.parseConstant(type, right));
    }

    private static String words(Constant constant) {
        return " " + Long.toHexString(constant.low()) + " " + Long.toHexString(constant.high());
    }

    private static Constant constant(Type type, String words) {
        String[] halves = words.split(" ", -1);
        return Constant.ofBits(type, Long.parseUnsignedLong(halves[0], 16), Long.parseUnsignedLong(halves[1], 16));
    }

    private List<String> runWithGcc(String program, List<String> input) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("peer.c"), PRELUDE + program);
        Files.write(folder.resolve("input"), input);
        Process process = new ProcessBuilder("sh", "-c", "gcc -w -fwrapv -frounding-math peer.c -lm && ./a.out <input")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
        return output.lines().toList();
    }
}
