package dev.whet.ir;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One operation, with at most one result, linked into a block.
public final class Instruction {
    private static final Use[] NO_OPERANDS = {};

    private Opcode opcode;
    private Op op;
    private @Nullable Register result;
    private Use[] operands;
    private int operandCount;
    private int flags;
    private int immediate;
    private @Nullable Detail detail;
    private int position;

    @Nullable
    Block block;

    @Nullable
    Instruction previous;

    @Nullable
    Instruction next;

    /// Makes an instruction that is in no block yet. It counts as a user of its operands at once.
    public Instruction(Opcode opcode, @Nullable Register result, Value... values) {
        this.opcode = opcode;
        this.op = opcode instanceof Op own ? own : Op.MACHINE;
        this.operands = usesOf(values);
        this.operandCount = values.length;
        setResult(result);
    }

    private Use[] usesOf(Value[] values) {
        Use[] uses = values.length == 0 ? NO_OPERANDS : new Use[values.length];
        for (int i = 0; i < values.length; i++) {
            uses[i] = new Use(this, i, values[i]);
        }
        return uses;
    }

    /// The same operation on other operands, in no block yet.
    public Instruction copy(@Nullable Register newResult, Value... values) {
        Instruction copy = new Instruction(opcode, newResult, values);
        copy.flags = flags;
        copy.immediate = immediate;
        copy.detail = detail;
        copy.position = position;
        return copy;
    }

    /// Turns this into another operation with the same result and position, and no flags, immediate or detail.
    public void become(Opcode newOpcode, Value... values) {
        dropOperands();
        setOpcode(newOpcode);
        operands = usesOf(values);
        operandCount = values.length;
        flags = 0;
        immediate = 0;
        detail = null;
    }

    /// The opcode, or [Op#MACHINE] for one of a target's.
    public Op op() {
        return op;
    }

    public Opcode opcode() {
        return opcode;
    }

    public void setOpcode(Opcode opcode) {
        this.opcode = opcode;
        this.op = opcode instanceof Op own ? own : Op.MACHINE;
    }

    public boolean hasResult() {
        return result != null;
    }

    /// The result of an instruction that has one.
    public Register result() {
        return requireNonNull(result);
    }

    public void setResult(@Nullable Register register) {
        if (result != null && equals(result.definition)) {
            result.definition = null;
        }
        result = register;
        if (register != null) {
            register.definition = this;
        }
    }

    /// The result's type, or `void`.
    public Type type() {
        return result == null ? Type.VOID : result.type();
    }

    public int operandCount() {
        return operandCount;
    }

    public Value operand(int index) {
        return operands[index].value();
    }

    public Use use(int index) {
        return operands[index];
    }

    /// A snapshot of the operands.
    public Value[] operands() {
        Value[] values = new Value[operandCount];
        for (int i = 0; i < operandCount; i++) {
            values[i] = operand(i);
        }
        return values;
    }

    public void setOperand(int index, Value value) {
        operands[index].set(value);
    }

    public void addOperand(Value value) {
        if (operandCount == operands.length) {
            operands = Arrays.copyOf(operands, Math.max(2, operandCount * 2));
        }
        operands[operandCount] = new Use(this, operandCount, value);
        operandCount++;
    }

    /// Removes a phi's operand the way that its block removes a predecessor: the last one takes its place.
    void removeOperand(int index) {
        operands[index].unlink();
        operands[index] = operands[--operandCount];
        operands[index].index = index;
    }

    private void dropOperands() {
        for (int i = 0; i < operandCount; i++) {
            operands[i].unlink();
        }
        operandCount = 0;
    }

    public boolean has(Flag flag) {
        return (flags & flag.bit()) != 0;
    }

    public void set(Flag flag, boolean value) {
        flags = value ? flags | flag.bit() : flags & ~flag.bit();
    }

    /// Keeps only the flags that `other` has too, so that this instruction can stand for both.
    public void intersectFlags(Instruction other) {
        flags &= other.flags;
    }

    /// A small constant that is part of the operation, such as a load's offset.
    public int immediate() {
        return immediate;
    }

    public void setImmediate(int immediate) {
        this.immediate = immediate;
    }

    public @Nullable Detail detail() {
        return detail;
    }

    public void setDetail(@Nullable Detail detail) {
        this.detail = detail;
    }

    public Access access() {
        return detail instanceof Access access ? access : Access.ANY;
    }

    /// Forgets the access's `restrict` scope, which holds for one call only, when several calls come to share a body.
    public void dropScope() {
        if (detail instanceof Access access && access.scope() != 0) {
            detail = new Access(access.alignment(), access.typeTag(), access.member(), 0);
        }
    }

    public Signature signature() {
        return (Signature) requireNonNull(detail);
    }

    public Cases cases() {
        return (Cases) requireNonNull(detail);
    }

    /// The function that this instruction calls, if it is a direct call.
    public @Nullable Function callee() {
        return op == Op.CALL
                        && operand(0) instanceof Address address
                        && address.offset() == 0
                        && address.symbol() instanceof Function function
                ? function
                : null;
    }

    /// Where in the source this came from, or 0.
    public int position() {
        return position;
    }

    public void setPosition(int position) {
        this.position = position;
    }

    public boolean isPhi() {
        return op == Op.PHI;
    }

    public boolean isTerminator() {
        return opcode.isTerminator();
    }

    /// Whether this is a branch or a switch, which chooses an out-edge by the value of its operand.
    public boolean isConditional() {
        return op == Op.BRANCH || op == Op.SWITCH;
    }

    /// Whether this is a volatile or atomic access, which no pass may add, remove or move.
    public boolean isOrdered() {
        return (flags & (Flag.VOLATILE.bit() | Flag.ATOMIC.bit())) != 0;
    }

    public boolean readsMemory() {
        if (isSelfContainedAssembly()) return false;
        return (op.readsMemory() || isOrdered())
                && (!calls(Function.Attribute.NO_MEMORY, Function.Attribute.NO_READS)
                        || signature().passesAggregates());
    }

    public boolean writesMemory() {
        if (isSelfContainedAssembly()) return false;
        return (op.writesMemory() || isOrdered())
                && !isPureCall()
                && !calls(Function.Attribute.NO_WRITES, Function.Attribute.NO_READS);
    }

    /// Whether the instruction must run even if its result is unused.
    public boolean hasSideEffects() {
        return (op.hasSideEffects() || isOrdered()) && !isPureCall() && !isSelfContainedAssembly();
    }

    private boolean isSelfContainedAssembly() {
        return op == Op.ASM && !isOrdered() && detail instanceof InlineAssembly assembly && !assembly.touchesMemory();
    }

    /// Whether running this where the program would not have could stop the program.
    public boolean mayTrap() {
        if (op.isPure() && op.mayTrap() && operand(1) instanceof Constant divisor) {
            return divisor.isZero() || divisor.is(-1);
        }
        return op.mayTrap();
    }

    /// Whether this is a direct call of a function with the given attribute.
    public boolean calls(Function.Attribute attribute) {
        Function callee = callee();
        return callee != null && callee.has(attribute);
    }

    private boolean calls(Function.Attribute either, Function.Attribute or) {
        Function callee = callee();
        return callee != null && (callee.has(either) || callee.has(or));
    }

    private boolean isPureCall() {
        return op == Op.CALL
                && calls(Function.Attribute.READS_ONLY, Function.Attribute.NO_MEMORY)
                && signature().returnedAggregate() == null;
    }

    /// The block of an instruction that is in one.
    public Block block() {
        return requireNonNull(block);
    }

    public boolean isInBlock() {
        return block != null;
    }

    /// The next instruction in the block. A removed instruction still knows what followed it, so a loop may remove the
    /// instruction that it is at.
    public @Nullable Instruction next() {
        return next;
    }

    public @Nullable Instruction previous() {
        return previous;
    }

    /// Places this instruction, new or already in a block, before `other`.
    public void moveBefore(Instruction other) {
        other.block().insert(this, other);
    }

    public void moveAfter(Instruction other) {
        other.block().insert(this, other.next);
    }

    /// Deletes the instruction. The edges of a terminator stay, since they belong to the block.
    public void remove() {
        if (block != null) {
            block.unlink(this);
        }
        dropOperands();
        if (result != null && equals(result.definition)) {
            result.definition = null;
        }
    }

    /// In SSA, makes every user of the result use `value`, then deletes the instruction.
    public void replaceWith(Value value) {
        result().replaceUsesWith(value);
        remove();
    }

    @Override
    public String toString() {
        return (result == null ? "" : result + " = ") + opcode.mnemonic() + " " + Arrays.toString(operands());
    }
}
