package dev.whet.ir.eval;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.InvalidIrException;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.Verifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/// Every scalar operation at every type, and seeded operands that favour the edges.
public final class Samples {
    public record Operation(Op op, Type result, Type operand) {}

    private static final List<Type> INTEGERS = List.of(Type.I8, Type.I16, Type.I32, Type.I64, Type.I128);
    private static final List<Type> FLOATS = List.of(Type.F32, Type.F64, Type.F80);

    private final Random random = new Random(2);

    /// Those that the verifier accepts.
    public static List<Operation> operations() {
        List<Type> types = Stream.concat(INTEGERS.stream(), FLOATS.stream()).toList();
        List<Operation> operations = new ArrayList<>();
        for (Op op : EnumSet.range(Op.ADD, Op.BITCAST)) {
            for (Type operand : types) {
                for (Type result : types) {
                    Operation operation = new Operation(op, result, operand);
                    if (isValid(operation)) operations.add(operation);
                }
            }
        }
        return operations;
    }

    private static boolean isValid(Operation operation) {
        try {
            Verifier.verify(define(new Module("sample"), operation));
            return true;
        } catch (InvalidIrException _) {
            return false;
        }
    }

    /// Adds a function that applies the operation to its parameters.
    public static Function define(Module module, Operation operation) {
        Type[] parameters = new Type[operation.op().arity()];
        Arrays.fill(parameters, operation.operand());
        Function function = module.addFunction(operation.toString(), Signature.of(operation.result(), parameters));
        Builder builder = new Builder(function.define());
        Value[] operands = function.parameters().toArray(new Value[0]);
        builder.returnWith(
                builder.emit(operation.op(), operation.result(), operands).result());
        return function;
    }

    public Constant[] operands(Operation operation) {
        Constant[] operands = new Constant[operation.op().arity()];
        Arrays.setAll(operands, _ -> next(operation.operand()));
        if (random.nextInt(16) == 0) Arrays.fill(operands, operands[0]);
        return operands;
    }

    Constant next(Type type) {
        if (type.isInteger()) {
            long low = pattern();
            return Constant.ofBits(type, low, random.nextBoolean() ? low >> 63 : pattern());
        }
        int fractionBits = type == Type.F32 ? 23 : 52;
        int exponentBits = type == Type.F80 ? 15 : type.bits() - 1 - fractionBits;
        long exponent = exponent(exponentBits);
        long top = (random.nextBoolean() ? 1L << exponentBits : 0) | exponent;
        if (type != Type.F80)
            return Constant.ofBits(type, (top << fractionBits) | (pattern() & ~(-1L << fractionBits)), 0);
        boolean integerBit = (exponent != 0) == (random.nextInt(32) != 0);
        return Constant.ofBits(type, (pattern() & Long.MAX_VALUE) | (integerBit ? Long.MIN_VALUE : 0), top);
    }

    private long exponent(int bits) {
        int greatest = (1 << bits) - 1;
        return switch (random.nextInt(8)) {
            case 0 -> random.nextInt(2);
            case 1 -> greatest - random.nextInt(2);
            case 2 -> random.nextInt(greatest);
            default -> greatest / 2 + random.nextInt(-8, 70);
        };
    }

    private long pattern() {
        return switch (random.nextInt(6)) {
            case 0 -> random.nextInt(-1, 2);
            case 1 -> (1L << random.nextInt(64)) - random.nextInt(2);
            case 2 -> -1L << (random.nextInt(8) * 8 + 7);
            case 3 -> random.nextLong() >> random.nextInt(64);
            default -> random.nextLong();
        };
    }
}
