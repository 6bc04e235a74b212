package dev.whet.target.x64.isa;

import dev.whet.codegen.Constraints;
import dev.whet.ir.Instruction;
import java.util.Locale;

/// Operations that have fixed registers, or that stand for several instructions or for none.
public enum Pseudo implements X64Opcode {
    /// Names what the previous instruction, or the caller, left in the register whose number is the immediate.
    RESULT_IN,
    /// Leaves the quotient in `rax` and the remainder in `rdx`.
    SIGNED_DIVIDE,
    UNSIGNED_DIVIDE,
    /// The high half of a product.
    SIGNED_MULTIPLY_HIGH,
    UNSIGNED_MULTIPLY_HIGH,
    /// `memory, replacement, expected` gives the old contents.
    COMPARE_AND_SWAP,
    /// 1 if the condition holds, else 0, in 32 bits.
    TRUTH,
    /// Zero, by the short way that destroys the condition codes.
    CLEAR,
    READ_STACK_POINTER,
    WRITE_STACK_POINTER,
    /// The address of a thread-local variable in a program, where its offset from the thread pointer is fixed.
    STATIC_THREAD_ADDRESS,
    /// The same in a shared library, which has to call the function that is the second operand.
    DYNAMIC_THREAD_ADDRESS,
    /// Saves registers and makes room for the frame. Each return that it leads to undoes that.
    PROLOGUE,
    /// The callee, then the arguments that go in registers.
    CALL,
    /// As `CALL`, with the number of vector arguments in `al`.
    VARIADIC_CALL,

    /// Goes to successor 0 if the condition holds, else to successor 1.
    BRANCH,
    /// Jumps to an address that was computed from a [JumpTable].
    JUMP_TABLE,
    JUMP_INDIRECT,
    TAIL_CALL,
    RETURN;

    private static final long RAX_AND_RDX = Reg.RAX.bit() | Reg.RDX.bit();

    @Override
    public String mnemonic() {
        return "x64." + name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean isTerminator() {
        return ordinal() >= BRANCH.ordinal();
    }

    @Override
    public boolean isComputedJump() {
        return this == JUMP_INDIRECT || this == JUMP_TABLE;
    }

    /// Whether the operation calls a function that comes back, for which the stack must be aligned.
    public boolean isCall() {
        return this == CALL || this == VARIADIC_CALL || this == DYNAMIC_THREAD_ADDRESS;
    }

    @Override
    public boolean writesFlags() {
        return switch (this) {
            case RESULT_IN, TRUTH, READ_STACK_POINTER, BRANCH -> false;
            default -> true;
        };
    }

    @Override
    public void constrain(Instruction instruction, Constraints constraints) {
        int rax = Reg.RAX.number();
        switch (this) {
            case RESULT_IN -> constraints.joinPrevious().fixResult(instruction.immediate());
            case SIGNED_DIVIDE, UNSIGNED_DIVIDE ->
                constrainWide(instruction, constraints).clobberEarly(RAX_AND_RDX);
            case SIGNED_MULTIPLY_HIGH, UNSIGNED_MULTIPLY_HIGH ->
                constrainWide(instruction, constraints).clobber(RAX_AND_RDX).fixResult(Reg.RDX.number());
            case COMPARE_AND_SWAP -> constraints.fix(2, rax).fixResult(rax);
            case DYNAMIC_THREAD_ADDRESS -> constraints.clobber(Reg.CALLER_SAVED).fixResult(rax);
            case CALL, VARIADIC_CALL -> constrainCall(instruction, constraints);
            case TAIL_CALL -> {
                // The callee's address has to outlast the epilogue, which restores every callee-saved register.
                constraints.fix(0, rax);
                fixInOrder(instruction, 1, RegisterSequence.forArguments(), constraints);
            }
            case RETURN -> fixInOrder(instruction, 0, RegisterSequence.forResults(), constraints);
            default -> {}
        }
    }

    /// Where the second operand is in memory already, it is a base address and must be in a register.
    private static Constraints constrainWide(Instruction instruction, Constraints constraints) {
        constraints.fix(0, Reg.RAX.number());
        return Mode.of(instruction).hasMemory() ? constraints : constraints.allowSlot(1);
    }

    private void constrainCall(Instruction call, Constraints constraints) {
        fixInOrder(call, 1, RegisterSequence.forArguments(), constraints);
        constraints.clobber(Reg.CALLER_SAVED);
        if (this == VARIADIC_CALL) constraints.clobberEarly(Reg.RAX.bit());
        if (call.hasResult()) {
            constraints.fixResult((call.type().isIntegerOrPointer() ? Reg.RAX : Reg.XMM0).number());
        }
    }

    private static void fixInOrder(
            Instruction instruction, int first, RegisterSequence registers, Constraints constraints) {
        int count = Mode.operandCount(instruction);
        for (int i = first; i < count; i++) {
            constraints.fix(i, registers.next(instruction.operand(i).type()).number());
        }
    }
}
