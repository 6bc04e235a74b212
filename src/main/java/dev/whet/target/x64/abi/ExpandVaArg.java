package dev.whet.target.x64.abi;

import dev.whet.ir.Access;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Aggregate.Field;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.target.x64.abi.Classification.Piece;
import java.util.ArrayList;
import java.util.List;

/// Expands `va_arg`: the argument is in the register save area if enough registers were left for all of it, and else on
/// the stack (System V AMD64 psABI, section 3.5.7). Needs SSA.
public final class ExpandVaArg implements Pass {
    // The members of a `va_list`.
    private static final int INTEGER_OFFSET = 0;
    private static final int VECTOR_OFFSET = 4;
    private static final int OVERFLOW_AREA = 8;
    private static final int SAVE_AREA = 16;

    private static final int WORD = Classification.EIGHTBYTE;
    private static final int VECTOR = 16;
    private static final int INTEGERS_END = Classification.INTEGER_ARGUMENT_REGISTERS * WORD;
    private static final int VECTORS_END = INTEGERS_END + Classification.VECTOR_ARGUMENT_REGISTERS * VECTOR;

    @Override
    public void run(Function function, PassContext context) {
        // Backwards, so that splitting a block moves only what has been seen.
        for (int id = function.blockCount() - 1; id >= 0; id--) {
            for (Instruction instruction = function.blocks().get(id).last(); instruction != null; ) {
                Instruction previous = instruction.previous();
                if (instruction.op() == Op.VA_ARG) {
                    expand(instruction);
                }
                instruction = previous;
            }
        }
    }

    private static void expand(Instruction vaArg) {
        Type type = vaArg.type();
        Aggregate aggregate = vaArg.detail() instanceof Aggregate described
                ? described
                : new Aggregate(type.alignment(), type.alignment(), List.of(new Field(0, type)));
        // The save area holds only the low 16 bytes of each vector register.
        Classification passed = Classification.ofArgument(aggregate, false);
        Builder builder = Builder.before(vaArg);
        List<Piece> pieces = passed.inMemory() ? List.of(new Piece(0, aggregate.size(), Type.VOID)) : passed.pieces();
        List<Value> addresses = passed.inMemory()
                ? List.of(takeFromStack(builder, vaArg.operand(0), aggregate))
                : pieces.isEmpty() ? List.of() : takeFromEither(vaArg, aggregate, passed);
        builder.moveBefore(vaArg);
        if (vaArg.hasResult()) {
            // The two halves of an i128 are neighbours in either place.
            vaArg.replaceWith(load(builder, type, addresses.getFirst(), 0));
            return;
        }
        for (int i = 0; i < pieces.size() && !Classification.isPadding(aggregate); i++) {
            Piece piece = pieces.get(i);
            builder.copyMemory(builder.offset(vaArg.operand(1), piece.offset()), addresses.get(i), piece.size());
        }
        vaArg.remove();
    }

    /// Branches on whether the argument is in registers, and gives the address of each of its pieces.
    private static List<Value> takeFromEither(Instruction vaArg, Aggregate aggregate, Classification passed) {
        Value list = vaArg.operand(0);
        Builder builder = Builder.before(vaArg);
        Block start = vaArg.block();
        Block rest = start.splitBefore(vaArg);
        Block inRegisters = start.function().newBlock();
        Block onStack = start.function().newBlock();
        builder.moveToEnd(start);
        builder.branch(hasRoom(builder, list, passed), inRegisters, onStack);

        builder.moveToEnd(inRegisters);
        List<Value> saved = new ArrayList<>();
        for (Piece piece : passed.pieces()) {
            saved.add(takeRegister(builder, list, piece.type().isIntegerOrPointer()));
        }
        builder.jump(rest);

        builder.moveToEnd(onStack);
        Value stacked = takeFromStack(builder, list, aggregate);
        List<Value> addresses = new ArrayList<>();
        for (int i = 0; i < saved.size(); i++) {
            Instruction phi = rest.addPhi(start.function().newRegister(Type.PTR));
            phi.addOperand(saved.get(i));
            phi.addOperand(builder.offset(stacked, passed.pieces().get(i).offset()));
            addresses.add(phi.result());
        }
        builder.jump(rest);
        return addresses;
    }

    private static Value hasRoom(Builder builder, Value list, Classification passed) {
        int lastInteger = INTEGERS_END - passed.integerCount() * WORD;
        int lastVector = VECTORS_END - passed.vectorCount() * VECTOR;
        if (passed.vectorCount() == 0) {
            return isAtMost(builder, list, INTEGER_OFFSET, lastInteger);
        }
        Value vectors = isAtMost(builder, list, VECTOR_OFFSET, lastVector);
        return passed.integerCount() == 0
                ? vectors
                : builder.binary(Op.AND, vectors, isAtMost(builder, list, INTEGER_OFFSET, lastInteger));
    }

    private static Value isAtMost(Builder builder, Value list, int member, int limit) {
        return builder.binary(Op.ULE, load(builder, Type.I32, list, member), limit);
    }

    private static Value takeRegister(Builder builder, Value list, boolean integer) {
        int member = integer ? INTEGER_OFFSET : VECTOR_OFFSET;
        Value offset = load(builder, Type.I32, list, member);
        builder.store(list, member, builder.binary(Op.ADD, offset, integer ? WORD : VECTOR), Access.ANY);
        Value area = load(builder, Type.PTR, list, SAVE_AREA);
        return builder.binary(Op.PTRADD, area, builder.resize(offset, Type.I64, false));
    }

    private static Value takeFromStack(Builder builder, Value list, Aggregate aggregate) {
        Value address = load(builder, Type.PTR, list, OVERFLOW_AREA);
        if (Classification.isPadding(aggregate)) {
            return address;
        }
        if (aggregate.alignment() > WORD) {
            Value negated = builder.unary(Op.NEG, builder.bitcast(address, Type.I64));
            address = builder.binary(Op.PTRADD, address, builder.binary(Op.AND, negated, aggregate.alignment() - 1));
        }
        builder.store(list, OVERFLOW_AREA, builder.offset(address, (aggregate.size() + WORD - 1) & -WORD), Access.ANY);
        return address;
    }

    private static Value load(Builder builder, Type type, Value address, int offset) {
        return builder.load(type, address, offset, Access.ANY).result();
    }
}
