package dev.whet.codegen;

import dev.whet.ir.Instruction;
import java.util.Arrays;

/// Where one machine instruction needs its operands and leaves its result.
///
/// An instruction first reads its operands, then destroys the registers that it clobbers, then writes its result. What
/// is said of an operand that is not a register is ignored. Some x86-64 examples:
///
/// | instruction | constraints |
/// |---|---|
/// | `add a, b` | `tie(0).commute(0, 1).allowSlot(1).allowResultSlot()` |
/// | `shl a, b` | `tie(0).fix(1, RCX)` |
/// | `cqo; idiv a, b` | `fix(0, RAX).clobberEarly(RAX and RDX).fixResult(RAX).allowSlot(1)` |
/// | its remainder | `joinPrevious().fixResult(RDX)` |
/// | `call f, a` | `fix(1, RDI).clobber(all that the caller saves).fixResult(RAX)` |
public final class Constraints {
    public static final int NONE = -1;

    private int[] fixed = new int[8];
    private int fixedLength;
    private int fixedResult;
    private int tied;
    private int preferred;
    private int commutedFirst;
    private int commutedSecond;
    private long clobbered;
    private long clobberedEarly;
    private long slotOperands;
    private boolean resultSlot;
    private boolean earlyResult;
    private boolean joined;

    /// Forgets the last instruction's constraints and takes on those of this one.
    public Constraints load(Instruction instruction) {
        fixedLength = 0;
        fixedResult = NONE;
        tied = NONE;
        preferred = NONE;
        commutedFirst = NONE;
        commutedSecond = NONE;
        clobbered = 0;
        clobberedEarly = 0;
        slotOperands = 0;
        resultSlot = false;
        earlyResult = false;
        joined = false;
        if (instruction.opcode() instanceof MachineOpcode opcode) {
            opcode.constrain(instruction, this);
        }
        return this;
    }

    /// The operand must be in this register. One value may be fixed to several, but no two operands to the same. If the
    /// instruction changes the register, it must also clobber it or fix a result to it.
    public Constraints fix(int operand, int register) {
        if (operand >= fixed.length) {
            fixed = Arrays.copyOf(fixed, 2 * operand);
        }
        while (fixedLength <= operand) {
            fixed[fixedLength++] = NONE;
        }
        fixed[operand] = register;
        return this;
    }

    public Constraints fixResult(int register) {
        fixedResult = register;
        return this;
    }

    /// The result overwrites this operand, which is a register of its class; neither is fixed. Another operand shares
    /// their place only if it is the same value, and never with [#earlyResult].
    public Constraints tie(int operand) {
        tied = operand;
        return this;
    }

    /// The instruction is cheaper if the result shares this operand's register, as when a `lea` can be an `add`.
    public Constraints prefer(int operand) {
        preferred = operand;
        return this;
    }

    /// The allocator may exchange these two operands, of which the first is tied or preferred, if both are registers.
    public Constraints commute(int first, int second) {
        commutedFirst = first;
        commutedSecond = second;
        return this;
    }

    /// The result is written before the last operand is read, so it shares a register with none but a tied one.
    public Constraints earlyResult() {
        earlyResult = true;
        return this;
    }

    /// These registers are destroyed after the operands are read, as by a call. Only a fixed result is in one.
    public Constraints clobber(long registers) {
        clobbered |= registers;
        return this;
    }

    /// These registers are destroyed at any time, as temporaries are. Only a fixed operand or result is in one.
    public Constraints clobberEarly(long registers) {
        clobberedEarly |= registers;
        return this;
    }

    /// The operand, one of the first 64, may be a spill slot. At most one operand or result of an instruction will be,
    /// a tied pair counting as one. The slot is aligned for the operand's type, and holds it at its start.
    public Constraints allowSlot(int operand) {
        slotOperands |= 1L << operand;
        return this;
    }

    /// The result may be a spill slot, and then so is the tied operand, if there is one.
    public Constraints allowResultSlot() {
        resultSlot = true;
        return this;
    }

    /// This instruction has no operands and emits nothing: it names one more result of the instruction before it, such
    /// as a remainder or the second half of a returned pair, and must also [#fixResult]. Nothing parts the two.
    /// Several may follow one another, and a run that starts the entry block names the arguments.
    public Constraints joinPrevious() {
        joined = true;
        return this;
    }

    /// The register that the operand is fixed to, or [#NONE].
    public int fixed(int operand) {
        return operand < fixedLength ? fixed[operand] : NONE;
    }

    public int fixedResult() {
        return fixedResult;
    }

    public int tied() {
        return tied;
    }

    public int preferred() {
        return preferred;
    }

    /// The operand that may change places with this one, or [#NONE].
    public int commutesWith(int operand) {
        return operand == commutedFirst ? commutedSecond : NONE;
    }

    /// Every register that is destroyed, early or late.
    public long clobbered() {
        return clobbered | clobberedEarly;
    }

    public long clobberedEarly() {
        return clobberedEarly;
    }

    public boolean allowsSlot(int operand) {
        return operand < Long.SIZE && (slotOperands >>> operand & 1) != 0;
    }

    public boolean allowsResultSlot() {
        return resultSlot;
    }

    public boolean hasEarlyResult() {
        return earlyResult;
    }

    public boolean isJoined() {
        return joined;
    }
}
