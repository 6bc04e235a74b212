package dev.whet.target.x64.abi;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Access;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Signature.Parameter;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.target.x64.abi.Classification.Piece;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.cpu.Processor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns the aggregates and `i128`s that travel in registers into scalar parameters and results.
///
///     call @f(byval $point)    =>    x = load $point; y = load $point + 8; call @f(x, y)
///
/// A callee stores the scalars into a new slot, which scalar replacement then removes as a rule. A call is lowered by
/// its own signature, so each function can be done apart from the others. Works in and out of SSA.
public final class LowerAggregates implements Pass {
    private static final Aggregate WIDE = Classification.WIDE_INTEGER;

    private final boolean usesYmm;
    private final MissingRegisters missingRegisters;

    public LowerAggregates(Processor processor) {
        usesYmm = processor.has(Feature.AVX2);
        missingRegisters = new MissingRegisters(processor);
    }

    @Override
    public void run(Function function, PassContext context) {
        missingRegisters.refuseIn(function);
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.op() == Op.CALL && LoweredSignature.isNeededFor(instruction.signature())) {
                    lowerCall(instruction);
                }
            }
        }
        if (LoweredSignature.isNeededFor(function.signature())) {
            LoweredSignature lowered = new LoweredSignature(function.signature(), usesYmm);
            Aggregate returned =
                    lowered.returnedPieces == null ? null : function.signature().returnedAggregate();
            Slot result = returned == null ? null : newSlot(function, returned);
            lowerParameters(function, lowered, result);
            lowerReturns(function, lowered, result);
            function.setSignature(lowered.signature);
        }
    }

    private void lowerCall(Instruction call) {
        Signature original = call.signature();
        LoweredSignature lowered = new LoweredSignature(original, usesYmm);
        Builder builder = Builder.before(call);
        List<Value> operands = new ArrayList<>(List.of(call.operand(0)));
        for (int i = 0; i < original.parameters().size(); i++) {
            pass(builder, call.operand(i + 1), original.parameters().get(i), lowered.piecesOf(i), operands);
        }
        List<Type> types = lowered.signature.results();
        boolean keepsResult = lowered.returnedPieces == null && original.result() != Type.I128;
        Register result = call.hasResult() ? call.result() : null;
        Register first = keepsResult
                ? result
                : types.isEmpty() ? null : builder.function().newRegister(types.getFirst());
        builder.insert(call.copy(first, operands.toArray(new Value[0]))).setDetail(lowered.signature);
        if (first != null && !keepsResult) {
            Value[] results = {first, types.size() > 1 ? builder.convert(Op.EXTRA_RESULT, types.get(1), first) : first};
            receive(builder, call, lowered, results);
        }
        call.remove();
    }

    private static void pass(
            Builder builder, Value argument, Parameter parameter, @Nullable List<Piece> pieces, List<Value> operands) {
        if (parameter.type() == Type.I128 && pieces == null) {
            Slot copy = newSlot(builder.function(), WIDE);
            builder.store(copy, 0, argument, Access.ANY);
            operands.add(copy);
        } else if (parameter.type() == Type.I128) {
            operands.addAll(List.of(halvesOf(builder, argument)));
        } else if (pieces == null) {
            operands.add(argument);
        } else {
            for (Piece piece : pieces) {
                operands.add(Pieces.load(builder, argument, requireNonNull(parameter.byValue()), piece));
            }
        }
    }

    private static void receive(Builder builder, Instruction call, LoweredSignature lowered, Value[] results) {
        List<Piece> pieces = lowered.returnedPieces;
        if (pieces != null) {
            Aggregate aggregate = requireNonNull(call.signature().returnedAggregate());
            for (int i = 0; i < pieces.size(); i++) {
                Pieces.store(builder, call.operand(1), aggregate, pieces.get(i), results[i]);
            }
        } else if (call.hasResult()) {
            define(builder, call.result(), join(builder, results[0], results[1]));
        }
    }

    private static void lowerParameters(Function function, LoweredSignature lowered, @Nullable Slot result) {
        List<Register> originals = List.copyOf(function.parameters());
        Builder builder = Builder.before(function.entry().firstAfterPhis());
        function.parameters().clear();
        for (int i = 0; i < originals.size(); i++) {
            Register original = originals.get(i);
            List<Piece> pieces = lowered.piecesOf(i);
            if (i == 0 && result != null) {
                define(builder, original, result);
            } else if (original.type() == Type.I128) {
                Value value = pieces == null
                        ? builder.load(Type.I128, function.newParameter(Type.PTR), 0, Access.ANY)
                                .result()
                        : join(builder, function.newParameter(Type.I64), function.newParameter(Type.I64));
                define(builder, original, value);
            } else if (pieces == null) {
                function.parameters().add(original);
            } else {
                Aggregate aggregate =
                        requireNonNull(function.signature().parameters().get(i).byValue());
                Slot copy = newSlot(function, aggregate);
                for (Piece piece : pieces) {
                    Pieces.store(builder, copy, aggregate, piece, function.newParameter(piece.type()));
                }
                define(builder, original, copy);
            }
        }
    }

    private static void lowerReturns(Function function, LoweredSignature lowered, @Nullable Slot result) {
        for (Block block : function.blocks()) {
            Instruction exit = block.terminator();
            if (exit.op() == Op.RETURN && function.signature().result() == Type.I128) {
                exit.become(Op.RETURN, halvesOf(Builder.before(exit), exit.operand(0)));
            } else if (exit.op() == Op.RETURN && result != null) {
                Aggregate aggregate = requireNonNull(function.signature().returnedAggregate());
                for (Piece piece : requireNonNull(lowered.returnedPieces)) {
                    exit.addOperand(Pieces.load(Builder.before(exit), result, aggregate, piece));
                }
            }
        }
    }

    private static void define(Builder builder, Register register, Value value) {
        if (builder.function().isSsa()) {
            register.replaceUsesWith(value);
        } else {
            builder.assign(register, value);
        }
    }

    private static Slot newSlot(Function function, Aggregate aggregate) {
        return function.newSlot(aggregate.size(), aggregate.alignment(), null);
    }

    private static Value[] halvesOf(Builder builder, Value wide) {
        Value high = builder.binary(Op.LSHR, wide, Long.SIZE);
        return new Value[] {builder.resize(wide, Type.I64, false), builder.resize(high, Type.I64, false)};
    }

    private static Value join(Builder builder, Value low, Value high) {
        Value raised = builder.binary(Op.SHL, builder.resize(high, Type.I128, false), Long.SIZE);
        return builder.binary(Op.OR, builder.resize(low, Type.I128, false), raised);
    }
}
