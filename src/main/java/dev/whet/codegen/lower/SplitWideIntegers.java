package dev.whet.codegen.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.lower.WideArithmetic.Halves;
import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Replaces each `i128` with two `i64`s. Division and conversions to and from floating point call libgcc.
///
/// Needs SSA, and a calling convention that has already taken `i128` out of signatures.
public final class SplitWideIntegers implements Pass {
    private static final int HALF_BYTES = Long.BYTES;

    @Override
    public void run(Function function, PassContext context) {
        List<Instruction> wide = new ArrayList<>();
        for (Block block : function.reversePostorder()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (isWide(instruction)) {
                    wide.add(instruction);
                }
            }
        }
        if (!wide.isEmpty()) {
            new Splitter(function).run(wide);
        }
    }

    private static boolean isWide(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i).type() == Type.I128) {
                return true;
            }
        }
        return instruction.type() == Type.I128;
    }

    private static final class Splitter {
        private final Function function;
        private final Builder builder;
        private final WideArithmetic arithmetic;
        /// By the id of an `i128` register.
        private final @Nullable Halves[] halves;

        Splitter(Function function) {
            this.function = function;
            builder = new Builder(function.entry());
            arithmetic = new WideArithmetic(builder);
            halves = new Halves[function.registerCount()];
        }

        void run(List<Instruction> wide) {
            for (Instruction instruction : wide) {
                builder.moveBefore(instruction);
                refuseAtomic(instruction);
                if (instruction.type() == Type.I128) {
                    halves[instruction.result().id()] = produce(instruction);
                } else {
                    consume(instruction);
                }
            }
            for (Instruction instruction : wide) {
                if (instruction.type() == Type.I128) {
                    fillPhis(instruction);
                    instruction.remove();
                }
            }
            removeUnusedHalves();
        }

        private static void refuseAtomic(Instruction instruction) {
            Op op = instruction.op();
            if (instruction.has(Flag.ATOMIC) || op == Op.ATOMIC_ADD || op == Op.ATOMIC_SWAP || op == Op.ATOMIC_CAS) {
                throw new CompileException(instruction.position(), "atomic operations on 16 bytes are not supported");
            }
        }

        private Halves halvesOf(Value value) {
            return value instanceof Constant constant
                    ? new Halves(Constant.i64(constant.low()), Constant.i64(constant.high()))
                    : requireNonNull(halves[((Register) value).id()]);
        }

        private Halves produce(Instruction instruction) {
            Op op = instruction.op();
            return switch (op) {
                case PHI -> new Halves(emit(op), emit(op));
                case SEXT, ZEXT -> arithmetic.extend(instruction.operand(0), op == Op.SEXT);
                case LOAD -> new Halves(load(instruction, 0), load(instruction, HALF_BYTES));
                case SELECT -> select(instruction);
                case BITCAST -> {
                    Value vector = builder.bitcast(instruction.operand(0), Type.I64X2);
                    yield new Halves(lane(Op.EXTRACT_LANE, 0, vector), lane(Op.EXTRACT_LANE, 1, vector));
                }
                case FTOSI, FTOUI -> {
                    Value number = instruction.operand(0);
                    yield callForPair((op == Op.FTOSI ? "__fix" : "__fixuns") + modeOf(number.type()) + "ti", number);
                }
                default ->
                    op.arity() == 1
                            ? unary(op, halvesOf(instruction.operand(0)))
                            : binary(op, halvesOf(instruction.operand(0)), halvesOf(instruction.operand(1)));
            };
        }

        private Halves unary(Op op, Halves value) {
            return switch (op) {
                case COPY -> value;
                case NOT, OPAQUE -> new Halves(emit(op, value.low()), emit(op, value.high()));
                case NEG -> arithmetic.subtract(halvesOf(Constant.zero(Type.I128)), value);
                case BSWAP -> new Halves(emit(op, value.high()), emit(op, value.low()));
                case CLZ -> arithmetic.countZeros(op, value.high(), value.low());
                case CTZ -> arithmetic.countZeros(op, value.low(), value.high());
                case POPCOUNT ->
                    new Halves(emit(Op.ADD, emit(op, value.low()), emit(op, value.high())), WideArithmetic.ZERO);
                default -> throw cannotSplit(op);
            };
        }

        private Halves binary(Op op, Halves left, Halves right) {
            return switch (op) {
                case AND, OR, XOR -> arithmetic.bitwise(op, left, right);
                case ADD -> arithmetic.add(left, right);
                case SUB -> arithmetic.subtract(left, right);
                case MUL -> arithmetic.multiply(left, right);
                case SHL, LSHR, ASHR -> arithmetic.shift(op, left, right.low());
                case ROTL, ROTR -> arithmetic.rotate(op == Op.ROTL, left, right.low());
                case SDIV -> divide("__divti3", left, right);
                case UDIV -> divide("__udivti3", left, right);
                case SREM -> divide("__modti3", left, right);
                case UREM -> divide("__umodti3", left, right);
                default -> throw cannotSplit(op);
            };
        }

        private Halves select(Instruction select) {
            Value condition = condition(select.operand(0));
            Halves ifTrue = halvesOf(select.operand(1));
            Halves ifFalse = halvesOf(select.operand(2));
            return new Halves(
                    builder.select(condition, ifTrue.low(), ifFalse.low()),
                    builder.select(condition, ifTrue.high(), ifFalse.high()));
        }

        private Value condition(Value integer) {
            return integer.type() == Type.I128 ? arithmetic.anyBits(halvesOf(integer)) : integer;
        }

        /// Rewrites an instruction that reads an `i128` but does not give one.
        private void consume(Instruction instruction) {
            switch (instruction.op()) {
                case BRANCH, SELECT -> instruction.setOperand(0, condition(instruction.operand(0)));
                case STORE -> {
                    Halves value = halvesOf(instruction.operand(1));
                    accessHalf(instruction, null, 0, instruction.operand(0), value.low());
                    accessHalf(instruction, null, HALF_BYTES, instruction.operand(0), value.high());
                    instruction.remove();
                }
                case BARRIER -> {
                    for (int i = 0; i < instruction.operandCount(); i++) {
                        instruction.setOperand(i, condition(instruction.operand(i)));
                    }
                }
                default -> instruction.replaceWith(narrow(instruction, halvesOf(instruction.operand(0))));
            }
        }

        private Value narrow(Instruction instruction, Halves value) {
            Op op = instruction.op();
            Type type = instruction.type();
            if (op.isComparison()) {
                return arithmetic.compare(op, value, halvesOf(instruction.operand(1)));
            }
            return switch (op) {
                case TRUNC -> builder.resize(value.low(), type, false);
                case BITCAST -> {
                    Value low = builder.convert(Op.SPLAT, Type.I64X2, value.low());
                    yield builder.bitcast(lane(Op.INSERT_LANE, 1, low, value.high()), type);
                }
                case SITOF, UITOF -> {
                    String name = (op == Op.SITOF ? "__floatti" : "__floatunti") + modeOf(type);
                    yield builder.callLibrary(name, type, value.low(), value.high())
                            .result();
                }
                default -> throw cannotSplit(op);
            };
        }

        private void fillPhis(Instruction instruction) {
            for (int i = 0; instruction.isPhi() && i < instruction.operandCount(); i++) {
                Halves phis = halvesOf(instruction.result());
                Halves arriving = halvesOf(instruction.operand(i));
                requireNonNull(phis.low().definition()).addOperand(arriving.low());
                requireNonNull(phis.high().definition()).addOperand(arriving.high());
            }
        }

        /// Often only one half of a result is wanted, and no later pass would delete the other.
        private void removeUnusedHalves() {
            for (Block block : function.reversePostorder().reversed()) {
                for (Instruction instruction = block.last();
                        instruction != null;
                        instruction = instruction.previous()) {
                    if (instruction.hasResult()
                            && !instruction.result().isUsed()
                            && instruction.op().isPure()) {
                        instruction.remove();
                    }
                }
            }
        }

        private Value load(Instruction load, int offset) {
            return accessHalf(load, function.newRegister(Type.I64), offset, load.operand(0))
                    .result();
        }

        private Instruction accessHalf(Instruction whole, @Nullable Register result, int offset, Value... operands) {
            Instruction half = builder.insert(whole.copy(result, operands));
            half.setImmediate(whole.immediate() + offset);
            half.setDetail(Access.aligned(Math.min(whole.access().alignment(), HALF_BYTES)));
            return half;
        }

        private Halves divide(String routine, Halves left, Halves right) {
            return callForPair(routine, left.low(), left.high(), right.low(), right.high());
        }

        private Halves callForPair(String routine, Value... arguments) {
            Instruction call = builder.callLibrary(routine, Type.I64, arguments);
            call.setDetail(new Signature(
                    List.of(Type.I64, Type.I64), null, call.signature().parameters(), Signature.NOT_VARIADIC));
            return new Halves(call.result(), emit(Op.EXTRA_RESULT, call.result()));
        }

        private Value lane(Op op, int lane, Value... operands) {
            Instruction instruction = builder.emit(op, op == Op.EXTRACT_LANE ? Type.I64 : Type.I64X2, operands);
            instruction.setImmediate(lane);
            return instruction.result();
        }

        private Value emit(Op op, Value... operands) {
            return builder.emit(op, Type.I64, operands).result();
        }

        /// libgcc's name for a floating-point type.
        private static String modeOf(Type type) {
            return type == Type.F32 ? "sf" : type == Type.F64 ? "df" : "xf";
        }

        private static IllegalStateException cannotSplit(Op op) {
            return new IllegalStateException(op.mnemonic() + " has no meaning for i128 here");
        }
    }
}
