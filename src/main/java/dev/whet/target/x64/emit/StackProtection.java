package dev.whet.target.x64.emit;

import dev.whet.codegen.object.UnwindStep;
import dev.whet.ir.Function;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.asm.Operand;
import dev.whet.target.x64.asm.Operand.Callee;
import dev.whet.target.x64.asm.Operand.Immediate;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Memory;
import dev.whet.target.x64.asm.Operand.ThreadWord;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;

/// Emits the guard word of `-fstack-protector` and the probes of `-fstack-clash-protection`.
///
/// This comes after register allocation, so that the guard's value is never spilled where an overflow could reach it.
/// `r11` is free on entry and on exit, and a protected frame's prologue is always on entry.
final class StackProtection {
    private static final Operand RSP = new InRegister(Reg.RSP);
    private static final Operand SCRATCH = new InRegister(Reg.R11);
    private static final Operand PAGE = new Immediate(Frame.PAGE_SIZE);

    /// Where glibc keeps the guard's value.
    private static final Operand SECRET = new ThreadWord(40);

    private final Frame frame;
    private final Assembler out;
    private final int failure;
    private int nextPlace;
    private boolean checked;

    StackProtection(Function function, Assembler out) {
        this.frame = Frame.of(function);
        this.out = out;
        this.failure = function.blockCount();
        this.nextPlace = failure + 1;
    }

    void setGuard() {
        Slot guard = frame.guard();
        if (guard == null) return;
        out.instruction(X64.MOV, Type.I64, SCRATCH, SECRET);
        out.instruction(X64.MOV, Type.I64, Memory.at(frame.base(), frame.offsetOf(guard)), SCRATCH);
        out.instruction(X64.XOR, Type.I32, SCRATCH, SCRATCH);
    }

    void checkGuard() {
        Slot guard = frame.guard();
        if (guard == null) return;
        out.instruction(X64.MOV, Type.I64, SCRATCH, Memory.at(frame.base(), frame.offsetOf(guard)));
        out.instruction(X64.SUB, Type.I64, SCRATCH, SECRET);
        out.jump(Condition.NE, failure);
        checked = true;
    }

    boolean canFail() {
        return checked;
    }

    /// Emits the place that failed checks go to.
    void failure() {
        out.bind(failure);
        out.instruction(X64.CALL, Type.PTR, new Callee("__stack_chk_fail"));
    }

    /// Makes room for a large frame. Meanwhile its address is told from the register that holds the goal.
    void allocateFrame() {
        out.instruction(X64.LEA, Type.I64, SCRATCH, Memory.at(Reg.RSP, -frame.allocatedSize()));
        if (!frame.hasFramePointer()) out.unwind(UnwindStep.Kind.DEFINE_FRAME, Reg.R11, frame.depth());
        moveStackTo(SCRATCH);
    }

    /// Sets `rsp`, reading from each page on the way down.
    void moveStackTo(Operand goal) {
        int loop = nextPlace++;
        out.bind(loop);
        probe();
        out.instruction(X64.SUB, Type.I64, RSP, PAGE);
        out.instruction(X64.CMP, Type.I64, RSP, goal);
        out.jump(Condition.A, loop);
        out.instruction(X64.MOV, Type.I64, RSP, goal);
        probe();
    }

    private void probe() {
        out.instruction(X64.CMP, Type.I64, Memory.at(Reg.RSP, 0), new Immediate(0));
    }
}
