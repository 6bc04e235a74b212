package dev.whet.opt.local;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.rules.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// A random function that returns what a rule's pattern matches, with constants and known bits that guards tend to
/// like.
final class Specimen {
    private static final Type[] TYPES = {
        Type.I8, Type.I8, Type.I16, Type.I32, Type.I32, Type.I64, Type.I64, Type.PTR, Type.F32, Type.F64
    };
    private static final double[] REALS = {
        0.0,
        -0.0,
        1,
        -1,
        2,
        0.5,
        3,
        0.1,
        -8,
        0x1p126,
        0x1p127,
        0x1p-126,
        0x1p-149,
        0x1p1023,
        0x1p-1022,
        0x1p-1074,
        16_777_217,
        Float.MAX_VALUE,
        Double.MAX_VALUE,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };

    final Function function = new Module("specimen").addFunction("f", Signature.of(Type.VOID));
    final List<Constant> constants = new ArrayList<>();
    private final Builder builder = new Builder(function.define());
    private final Map<String, Value> variables = new HashMap<>();
    private final List<Runnable> typeTests = new ArrayList<>();
    private final SplittableRandom random;
    private boolean wellTyped = true;

    private Specimen(SplittableRandom random) {
        this.random = random;
    }

    /// A specimen, or null if the types that chance picked do not suit the pattern.
    static @Nullable Specimen of(Term.Operation pattern, SplittableRandom random) {
        Specimen specimen = new Specimen(random);
        Type type = op(pattern).isComparison() ? Type.I32 : specimen.typeFor(pattern);
        Value result = specimen.build(pattern, type);
        specimen.typeTests.forEach(Runnable::run);
        if (!specimen.wellTyped) {
            return null;
        }
        Type[] parameters =
                specimen.function.parameters().stream().map(Value::type).toArray(Type[]::new);
        specimen.function.setSignature(Signature.of(type, parameters));
        specimen.function.setSsa(true);
        specimen.builder.returnWith(result);
        return specimen;
    }

    Instruction exit() {
        return function.entry().terminator();
    }

    /// An edge value, a neighbour of one of the function's constants, or any bits.
    Constant sample(Type type) {
        if (type.isFloat()) {
            double real = random.nextInt(4) == 0 ? random.nextGaussian() : REALS[random.nextInt(REALS.length)];
            return type == Type.F32 ? Constant.f32((float) real) : Constant.f64(real);
        }
        long bit = 1L << random.nextInt(type.bits());
        long other = constants.isEmpty()
                ? bit
                : constants.get(random.nextInt(constants.size())).low();
        long[] choices = {
            random.nextInt(-2, 4),
            random.nextInt(type.bits() + 2),
            random.nextInt(type.bits()),
            bit,
            bit - 1,
            -bit,
            ~bit,
            (type.mask() >>> 1) + random.nextInt(-1, 3),
            type.bits() - 1,
            type.bits(),
            type.bits() - 8,
            other,
            other + 1,
            other - 1,
            ~other,
            -other,
            other ^ bit,
            other * 2,
            type.bits() - other,
            random.nextLong()
        };
        return Constant.of(type, choices[random.nextInt(choices.length)]);
    }

    private Value build(Term term, Type type) {
        if (!wellTyped) {
            return Constant.zero(type);
        }
        return switch (term) {
            case Term.Whole(long number) -> literal(type.isIntegerOrPointer(), Constant.ofBits(type, number, 0));
            case Term.Real real ->
                literal(
                        type.isFloat(),
                        type == Type.F32 ? Constant.f32((float) real.value()) : Constant.f64(real.value()));
            case Term.Variable variable -> {
                Value value = variables.get(variable.name());
                if (value == null) {
                    value = variable.isConstant() ? literal(true, sample(type)) : unknown(type);
                }
                wellTyped &= value.type() == type;
                yield named(variable.isWildcard() ? null : variable.name(), variable.type(), value);
            }
            case Term.Operation operation -> named(operation.label(), operation.type(), operation(operation, type));
            default -> throw new IllegalArgumentException("not a pattern: " + term);
        };
    }

    private Value literal(boolean suits, Constant constant) {
        wellTyped &= suits;
        constants.add(constant);
        return constant;
    }

    private Value named(@Nullable String name, @Nullable String type, Value value) {
        if (name != null) {
            Value earlier = variables.putIfAbsent(name, value);
            wellTyped &= earlier == null || earlier.equals(value);
        }
        if (type != null) {
            typeTests.add(() -> wellTyped &= value.type() == resolve(type));
        }
        return value;
    }

    private Value operation(Term.Operation pattern, Type type) {
        Op op = op(pattern);
        List<Term> terms = pattern.operands();
        boolean isFree = op.isComparison() || op.isConversion() || op == Op.SELECT;
        Type first = isFree ? typeFor(terms.getFirst()) : type;
        Type rest = op == Op.PTRADD ? Type.I64 : op == Op.SELECT ? type : first;
        wellTyped &= admits(op, type, first);
        Value[] operands = new Value[terms.size()];
        Arrays.setAll(operands, i -> build(terms.get(i), i == 0 ? first : rest));
        Instruction made = builder.emit(op, type, operands);
        boolean mayNotWrap = EnumSet.of(Op.ADD, Op.SUB, Op.MUL, Op.NEG, Op.SHL).contains(op);
        boolean mayBeExact = EnumSet.of(Op.SDIV, Op.UDIV, Op.ASHR, Op.LSHR).contains(op);
        made.set(Flag.NO_SIGNED_WRAP, pattern.flags().contains("nsw") || (mayNotWrap && random.nextBoolean()));
        made.set(Flag.EXACT, pattern.flags().contains("exact") || (mayBeExact && random.nextInt(3) == 0));
        return made.result();
    }

    /// A parameter, often with some bits made known.
    private Value unknown(Type type) {
        int kind = type.isInteger() ? random.nextInt(12) : -1;
        Register parameter = function.newRegister(kind == 0 && type != Type.I8 ? Type.I8 : type);
        function.parameters().add(parameter);
        return switch (kind) {
            case 0 -> builder.resize(parameter, type, true);
            case 1 -> builder.binary(Op.AND, parameter, 1);
            case 2, 3, 4 -> builder.binary(Op.AND, parameter, literal(true, sample(type)));
            case 5 -> builder.binary(Op.OR, parameter, literal(true, sample(type)));
            case 6 -> builder.binary(Op.ASHR, parameter, literal(true, sample(type)));
            case 7 -> builder.binary(Op.UDIV, parameter, 3);
            default -> parameter;
        };
    }

    private Type typeFor(Term term) {
        Type stated = switch (term) {
            case Term.Variable variable -> resolve(variable.type() == null ? variable.name() : variable.type());
            case Term.Operation operation when op(operation).isComparison() -> Type.I32;
            case Term.Operation operation when operation.type() != null -> resolve(operation.type());
            default -> null;
        };
        return stated == null ? TYPES[random.nextInt(TYPES.length)] : stated;
    }

    private @Nullable Type resolve(String name) {
        if (variables.containsKey(name)) {
            return variables.get(name).type();
        }
        return Arrays.stream(TYPES)
                .filter(type -> type.toString().equals(name))
                .findFirst()
                .orElse(null);
    }

    private static Op op(Term.Operation pattern) {
        return Op.valueOf(pattern.opcode().toUpperCase(Locale.ROOT));
    }

    private static boolean admits(Op op, Type result, Type operand) {
        boolean isFloating = op.mnemonic().startsWith("f");
        if (op.isComparison()) {
            return result == Type.I32 && operand.isFloat() == isFloating;
        }
        return switch (op) {
            case SEXT, ZEXT -> result.isInteger() && operand.isInteger() && operand.bits() < result.bits();
            case TRUNC -> admits(Op.ZEXT, operand, result);
            case FCONVERT -> result.isFloat() && operand.isFloat() && result != operand;
            case SITOF, UITOF -> result.isFloat() && (operand == Type.I32 || operand == Type.I64);
            case FTOSI, FTOUI -> admits(Op.SITOF, operand, result);
            case BITCAST -> result != operand && result.bits() == operand.bits();
            case SELECT -> operand.isInteger();
            case PTRADD -> result == Type.PTR;
            case SMULH, UMULH, CLZ, CTZ -> result == Type.I32 || result == Type.I64;
            case BSWAP -> result.isInteger() && result != Type.I8;
            default -> isFloating ? result.isFloat() : result.isInteger();
        };
    }
}
