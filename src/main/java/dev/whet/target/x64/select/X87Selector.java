package dev.whet.target.x64.select;

import static dev.whet.ir.Type.F80;
import static java.util.Objects.requireNonNull;

import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.X64;

/// Selects `f80` operations. Such values live in the frame; an expression is computed on the x87 stack, which is empty
/// again when it is done.
final class X87Selector {
    /// Leaves room on the stack of eight for a comparison's other operand or a second result.
    private static final int MAX_DEPTH = 5;
    /// The bits of the control word that choose rounding toward zero.
    private static final int ROUND_TOWARD_ZERO = 0x0C00;

    private final Selection code;

    X87Selector(Selection code) {
        this.code = code;
    }

    /// Selects an operation with an `f80` result, or a conversion from one.
    Register select(Instruction instruction) {
        Type type = instruction.type();
        if (type == F80) {
            if (!compute(instruction, 0)) throw Selection.unsupported(instruction);
            return pop();
        }
        push(instruction.operand(0));
        if (type.isInteger()) truncateToScratch();
        else code.perform(type == Type.F32 ? X64.FSTPS : X64.FSTPL, type, code.scratch(0));
        return code.compute(X64.moveFor(type), type, code.scratch(0));
    }

    void store(Instruction store) {
        push(store.operand(1));
        code.perform(X64.FSTPT, F80, code.memory(store));
    }

    /// Sets the condition codes as `ucomisd` would.
    void compare(Value left, Value right) {
        push(right);
        push(left);
        code.perform(X64.X87_COMPARE, F80);
        code.perform(X64.X87_POP, F80);
    }

    Register pop() {
        return code.compute(X64.FSTPT, F80);
    }

    void push(Value value) {
        push(value, 0);
    }

    private void push(Value value, int depth) {
        Instruction definition = value.definedBy(Op.LOAD) != null ? code.foldableLoad(value) : code.sole(value);
        boolean absorb = definition != null && depth < MAX_DEPTH && code.isInThisBlock(definition);
        if (!absorb || !compute(requireNonNull(definition), depth + 1)) code.perform(X64.FLDT, F80, Input.of(value));
    }

    /// Leaves an operation's result on the stack, or says that it cannot.
    private boolean compute(Instruction instruction, int depth) {
        switch (instruction.op()) {
            case LOAD -> code.perform(X64.FLDT, F80, code.memory(instruction));
            case FADD -> apply(X64.X87_ADD, instruction, depth);
            case FSUB -> apply(X64.X87_SUB, instruction, depth);
            case FMUL -> apply(X64.X87_MUL, instruction, depth);
            case FDIV -> apply(X64.X87_DIV, instruction, depth);
            case FNEG -> apply(X64.X87_NEG, instruction, depth);
            case FABS -> apply(X64.X87_ABS, instruction, depth);
            case FSQRT -> apply(X64.X87_SQRT, instruction, depth);
            case FCONVERT, SITOF -> pushConverted(instruction.operand(0));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void apply(X64 opcode, Instruction instruction, int depth) {
        for (int i = instruction.operandCount() - 1; i >= 0; i--) {
            push(instruction.operand(i), depth);
        }
        code.perform(opcode, F80);
    }

    private void pushConverted(Value value) {
        Type type = value.type();
        Input source = code.register(value);
        if (type == Type.I32) source = Input.of(code.compute(X64.MOVSL, Type.I64, source));
        code.perform(X64.moveFor(type), type.isInteger() ? Type.I64 : type, code.scratch(0), source);
        code.perform(type.isInteger() ? X64.FILDQ : type == Type.F32 ? X64.FLDS : X64.FLDL, F80, code.scratch(0));
    }

    /// The baseline x87 has no truncating conversion, so the rounding mode changes for one instruction.
    private void truncateToScratch() {
        Input saved = code.scratch(8);
        Input changed = code.scratch(10);
        code.perform(X64.FNSTCW, F80, saved);
        Register word = code.compute(X64.MOVZW, Type.I32, saved);
        word = code.compute(X64.OR, Type.I32, Input.of(word), Input.immediate(ROUND_TOWARD_ZERO));
        code.perform(X64.MOV, Type.I16, changed, Input.of(word));
        code.perform(X64.FLDCW, F80, changed);
        code.perform(X64.FISTPQ, F80, code.scratch(0));
        code.perform(X64.FLDCW, F80, saved);
    }
}
