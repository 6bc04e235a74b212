package dev.whet.ir;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Adds instructions to a function at an insertion point, each with a fresh result and the current source position.
public final class Builder {
    private final Function function;
    private Block block;
    private @Nullable Instruction before;
    private int position;

    /// A builder that appends to `block`.
    public Builder(Block block) {
        this.function = block.function();
        this.block = block;
    }

    /// A builder that inserts before `instruction`, with its source position.
    public static Builder before(Instruction instruction) {
        Builder builder = new Builder(instruction.block());
        builder.moveBefore(instruction);
        return builder;
    }

    public Function function() {
        return function;
    }

    public Block block() {
        return block;
    }

    public void moveToEnd(Block target) {
        block = target;
        before = null;
    }

    /// From now on inserts before `instruction`, with its source position.
    public void moveBefore(Instruction instruction) {
        block = instruction.block();
        before = instruction;
        position = instruction.position();
    }

    public int position() {
        return position;
    }

    public void setPosition(int position) {
        this.position = position;
    }

    public Instruction insert(Instruction instruction) {
        instruction.setPosition(position);
        block.insert(instruction, before);
        return instruction;
    }

    /// Adds any operation. It gets a result unless `type` is `void`.
    public Instruction emit(Opcode opcode, Type type, Value... operands) {
        return insert(new Instruction(opcode, type == Type.VOID ? null : function.newRegister(type), operands));
    }

    /// Copies into an existing register, which only a function outside SSA may do.
    public Instruction assign(Register target, Value value) {
        return insert(new Instruction(Op.COPY, target, value));
    }

    public Register unary(Op op, Value operand) {
        return emit(op, operand.type(), operand).result();
    }

    /// Arithmetic, or a comparison.
    public Register binary(Op op, Value left, Value right) {
        return emit(op, op.isComparison() ? Type.I32 : left.type(), left, right).result();
    }

    public Register binary(Op op, Value left, long right) {
        return binary(op, left, Constant.of(left.type(), right));
    }

    public Register convert(Op op, Type type, Value operand) {
        return emit(op, type, operand).result();
    }

    /// An integer as another integer type, extended or truncated only if the widths differ.
    public Value resize(Value integer, Type type, boolean signed) {
        if (integer.type() == type) {
            return integer;
        }
        Op extension = signed ? Op.SEXT : Op.ZEXT;
        return convert(type.bits() < integer.type().bits() ? Op.TRUNC : extension, type, integer);
    }

    /// The same bits as a type of the same width, converted only if the types differ.
    public Value bitcast(Value value, Type type) {
        return value.type() == type ? value : convert(Op.BITCAST, type, value);
    }

    public Register extractLane(Value vector, int lane) {
        return withImmediate(emit(Op.EXTRACT_LANE, vector.type().lane(), vector), lane);
    }

    public Register insertLane(Value vector, Value scalar, int lane) {
        return withImmediate(emit(Op.INSERT_LANE, vector.type(), vector, scalar), lane);
    }

    /// Applies an intrinsic to vectors of any type, which are taken as those that it needs.
    public Register intrinsic(Intrinsic intrinsic, int control, Value... vectors) {
        Value[] operands = new Value[vectors.length];
        for (int i = 0; i < operands.length; i++)
            operands[i] = bitcast(vectors[i], intrinsic.operands().get(i));
        return withImmediate(emit(Op.INTRINSIC, intrinsic.result(), operands), intrinsic.immediate(control));
    }

    private static Register withImmediate(Instruction instruction, int immediate) {
        instruction.setImmediate(immediate);
        return instruction.result();
    }

    public Register select(Value condition, Value ifTrue, Value ifFalse) {
        return emit(Op.SELECT, ifTrue.type(), condition, ifTrue, ifFalse).result();
    }

    /// A pointer moved by a constant, with no instruction where none is needed.
    public Value offset(Value pointer, long bytes) {
        if (bytes == 0) {
            return pointer;
        }
        return pointer instanceof Address address
                ? address.plus(bytes)
                : binary(Op.PTRADD, pointer, Constant.i64(bytes));
    }

    public Instruction load(Type type, Value address, int offset, Access access) {
        Instruction load = emit(Op.LOAD, type, address);
        load.setImmediate(offset);
        load.setDetail(access);
        return load;
    }

    public Instruction store(Value address, int offset, Value value, Access access) {
        Instruction store = emit(Op.STORE, Type.VOID, address, value);
        store.setImmediate(offset);
        store.setDetail(access);
        return store;
    }

    public Instruction copyMemory(Value to, Value from, long size) {
        return emit(Op.MEMCOPY, Type.VOID, to, from, Constant.i64(size));
    }

    public Instruction clearMemory(Value to, long size) {
        return emit(Op.MEMSET, Type.VOID, to, Constant.zero(Type.I8), Constant.i64(size));
    }

    public Instruction call(Signature signature, Value callee, Value... arguments) {
        Value[] operands = new Value[arguments.length + 1];
        operands[0] = callee;
        System.arraycopy(arguments, 0, operands, 1, arguments.length);
        Instruction call = emit(Op.CALL, signature.result(), operands);
        call.setDetail(signature);
        return call;
    }

    /// Calls a run-time library function of scalars, whose parameters have the arguments' types.
    public Instruction callLibrary(String name, Type result, Value... arguments) {
        Type[] types = new Type[arguments.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = arguments[i].type();
        }
        Signature signature = Signature.of(result, types);
        return call(signature, function.module().libraryFunction(name, signature), arguments);
    }

    public Instruction assembly(InlineAssembly assembly, Value... inputs) {
        function.module().requireAssembler();
        Instruction instruction = emit(Op.ASM, Type.I32, inputs);
        instruction.setDetail(assembly);
        return instruction;
    }

    /// Reads the output that has this number in the template of an `asm` instruction.
    public Register assemblyOutput(Instruction instruction, int number) {
        var assembly = (InlineAssembly) requireNonNull(instruction.detail());
        Instruction output = emit(Op.ASM_OUTPUT, assembly.operands().get(number).output(), instruction.result());
        output.setImmediate(number);
        return output.result();
    }

    public Edge jump(Block target) {
        emit(Op.JUMP, Type.VOID);
        return block.addSuccessor(target);
    }

    public void branch(Value condition, Block ifTrue, Block ifFalse) {
        emit(Op.BRANCH, Type.VOID, condition);
        block.addSuccessor(ifTrue);
        block.addSuccessor(ifFalse);
    }

    /// Ends the block with a switch; the first of `successors` is the default.
    public void switchOn(Value value, Cases cases, List<Block> successors) {
        emit(Op.SWITCH, Type.VOID, value).setDetail(cases);
        for (Block successor : successors) {
            block.addSuccessor(successor);
        }
    }

    public void returnWith(Value... results) {
        emit(Op.RETURN, Type.VOID, results);
    }
}
