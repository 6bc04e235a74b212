package dev.whet.target.x64.emit;

import static dev.whet.codegen.object.UnwindStep.Kind.DEFINE_FRAME;
import static dev.whet.codegen.object.UnwindStep.Kind.RESTORE_REGISTER;
import static dev.whet.codegen.object.UnwindStep.Kind.SAVE_REGISTER;
import static dev.whet.target.x64.frame.Frame.WORD;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.asm.Operand;
import dev.whet.target.x64.asm.Operand.Immediate;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Memory;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;
import java.util.List;

/// Emits prologues and epilogues, and keeps the unwind information true at every instruction.
final class FrameEmitter {
    private static final Operand RSP = new InRegister(Reg.RSP);
    private static final Operand RBP = new InRegister(Reg.RBP);

    private final Frame frame;
    private final List<Reg> saved;
    private final Assembler out;
    private final StackProtection protection;
    /// By block id: whether a prologue has run by the start of the block.
    private final boolean[] framedOnEntry;

    /// Whether a prologue has run on the way to the next instruction.
    private boolean framed;
    /// Whether the unwind information says where the saved registers are. It still may after an epilogue, since what
    /// was popped stays intact in the red zone.
    private boolean savesDescribed;

    FrameEmitter(Function function, Assembler out) {
        this.frame = Frame.of(function);
        this.saved = frame.savedRegisters();
        this.out = out;
        this.protection = new StackProtection(function, out);
        this.framedOnEntry = new boolean[function.blockCount()];
        for (Block block : function.reversePostorder()) {
            if (!framedOnEntry[block.id()] && !hasPrologue(block)) continue;
            for (int i = 0; i < block.successorCount(); i++) {
                framedOnEntry[block.successor(i).id()] = true;
            }
        }
    }

    private static boolean hasPrologue(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.opcode() == Pseudo.PROLOGUE) return true;
        }
        return false;
    }

    /// Describes the frame as control flow brings it to the block, whatever the code before the block did.
    void enter(Block block) {
        describe(framedOnEntry[block.id()]);
    }

    private void describe(boolean wanted) {
        if (framed != wanted) out.unwind(DEFINE_FRAME, wanted ? frame.base() : Reg.RSP, wanted ? frame.depth() : WORD);
        if (savesDescribed != wanted) {
            for (int i = 0; i < saved.size(); i++) {
                out.unwind(wanted ? SAVE_REGISTER : RESTORE_REGISTER, saved.get(i), -depthAfterPush(i));
            }
        }
        framed = wanted;
        savesDescribed = wanted;
    }

    void prologue() {
        for (int i = 0; i < saved.size(); i++) {
            out.instruction(X64.PUSH, Type.PTR, new InRegister(saved.get(i)));
            if (i == 0 || !frame.hasFramePointer()) out.unwind(DEFINE_FRAME, Reg.RSP, depthAfterPush(i));
            out.unwind(SAVE_REGISTER, saved.get(i), -depthAfterPush(i));
            if (i == 0 && frame.hasFramePointer()) {
                out.instruction(X64.MOV, Type.I64, RBP, RSP);
                out.unwind(DEFINE_FRAME, Reg.RBP, frame.depth());
            }
        }
        if (frame.allocatedSize() > 0) {
            if (frame.needsProbes()) protection.allocateFrame();
            else out.instruction(X64.SUB, Type.I64, RSP, new Immediate(frame.allocatedSize()));
            if (!frame.hasFramePointer()) out.unwind(DEFINE_FRAME, Reg.RSP, frame.depth());
        }
        protection.setGuard();
        framed = true;
        savesDescribed = true;
    }

    /// Sets the stack pointer of a frame that can grow.
    void moveStackTo(Operand goal) {
        if (frame.isProbed()) protection.moveStackTo(goal);
        else out.instruction(X64.MOV, Type.I64, RSP, goal);
    }

    /// Emits what follows the last block.
    void finish() {
        if (!protection.canFail()) return;
        describe(true);
        protection.failure();
    }

    /// Undoes the prologue, if one has run.
    void epilogue() {
        if (!framed) return;
        protection.checkGuard();
        int last = saved.size() - 1;
        if (frame.hasFramePointer()) {
            out.instruction(X64.LEA, Type.I64, RSP, Memory.at(Reg.RBP, -WORD * last));
        } else if (frame.allocatedSize() > 0) {
            out.instruction(X64.ADD, Type.I64, RSP, new Immediate(frame.allocatedSize()));
            out.unwind(DEFINE_FRAME, Reg.RSP, depthAfterPush(last));
        }
        for (int i = last; i >= 0; i--) {
            out.instruction(X64.POP, Type.PTR, new InRegister(saved.get(i)));
            if (i == 0 || !frame.hasFramePointer()) out.unwind(DEFINE_FRAME, Reg.RSP, depthAfterPush(i - 1));
        }
        framed = false;
    }

    /// How far the frame address is above `rsp` once this saved register has been pushed.
    private static int depthAfterPush(int index) {
        return WORD * (index + 2);
    }
}
