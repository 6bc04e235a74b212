package dev.whet.target.x64.select;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// Arranges the IR so that the selector finds together what one machine instruction can do.
final class Preparation {
    /// How far apart a quotient and a remainder, or the halves of a product, may be and still share an instruction.
    private static final int PARTNER_DISTANCE = 16;

    private final Function function;
    /// By register id: the earliest user so far, going backwards through a block. It may be left over from another.
    private final @Nullable Instruction[] nextUser;

    Preparation(Function function) {
        this.function = function;
        this.nextUser = new Instruction[function.registerCount()];
    }

    void run() {
        for (Block block : function.blocks()) {
            returnAfterTailCall(block);
        }
        function.removeUnreachableBlocks();
        for (Block block : function.blocks()) {
            Instruction instruction = block.first();
            while (instruction != null) {
                Instruction next = instruction.next();
                switch (instruction.op()) {
                    case SEXT, ZEXT -> prepareExtension(instruction);
                    case SDIV, UDIV, SMULH, UMULH -> gatherPartner(instruction);
                    default -> {}
                }
                instruction = next;
            }
            sinkIncrements(block);
        }
    }

    /// Gives a tail call its own copy of a return that it jumps to.
    private static void returnAfterTailCall(Block block) {
        Instruction jump = block.terminator();
        Instruction call = jump.previous();
        if (jump.op() != Op.JUMP || call == null || !ControlSelector.mayBeTailCall(call)) return;
        Instruction exit = block.successor(0).firstAfterPhis();
        if (exit.op() != Op.RETURN) return;
        Value[] results = exit.operands();
        for (int i = 0; i < results.length; i++) {
            Instruction phi = results[i].definedBy(Op.PHI);
            if (phi != null && phi.block().equals(exit.block()))
                results[i] = phi.operand(block.outEdge(0).index());
        }
        if (results.length > 0 && !ControlSelector.returnsResult(call, results)) return;
        block.removeSuccessors();
        jump.become(Op.RETURN, results);
    }

    /// An extension joins the load that only it uses. Otherwise it may turn out to need no instruction.
    private static void prepareExtension(Instruction extension) {
        if (extension.type().isVector()) return;
        Instruction load = extension.operand(0).definedBy(Op.LOAD);
        if (load != null && load.result().hasOneUse() && !load.isOrdered()) extension.moveAfter(load);
        else if (extension.op() == Op.ZEXT && UpperBits.areZero(extension.operand(0))) extension.setOpcode(Op.COPY);
    }

    /// Brings two instructions that can share one together, at the place of the earlier, with the leader first.
    private static void gatherPartner(Instruction leader) {
        Instruction earlier = leader;
        Instruction later = leader;
        for (int i = 0; i < PARTNER_DISTANCE; i++) {
            earlier = earlier == null ? null : earlier.previous();
            later = later == null ? null : later.next();
            if (earlier != null && IntegerSelector.yieldsBoth(leader, earlier)) {
                leader.moveBefore(earlier);
                return;
            }
            if (later != null && IntegerSelector.yieldsBoth(leader, later)) {
                later.moveAfter(leader);
                return;
            }
        }
    }

    /// Moves the step of a loop's variable past the uses of its old value, so that both can have one register.
    ///
    ///     q = p + 1; store p, x     =>     store p, x; q = p + 1
    private void sinkIncrements(Block block) {
        Instruction terminator = block.terminator();
        Instruction test = terminator.op() == Op.BRANCH ? terminator.operand(0).definition() : null;
        if (test != null
                && test.op().isComparison()
                && test.block().equals(block)
                && test.result().hasOneUse()) {
            test.moveBefore(terminator);
        } else {
            test = null;
        }
        if (terminator.op() == Op.BRANCH) testInMemory(test == null ? terminator : test);
        Instruction instruction = terminator;
        while (instruction != null && !instruction.isPhi()) {
            Instruction previous = instruction.previous();
            if (isIncrement(instruction)) sink(instruction, test == null ? terminator : test);
            else noteUses(instruction);
            instruction = previous;
        }
    }

    /// Has `if (--*p == 0)` read back what it stored. The update is then done in place, and its condition codes serve.
    private static void testInMemory(Instruction test) {
        boolean againstZero = test.op() == Op.BRANCH
                || ((test.op() == Op.EQ || test.op() == Op.NE)
                        && test.operand(1) instanceof Constant limit
                        && limit.isZero());
        Instruction store = test.previous();
        Instruction sum = test.operand(0).definedBy(Op.ADD);
        if (!againstZero || sum == null || store == null || store.op() != Op.STORE || store.isOrdered()) return;
        Instruction load = sum.operand(0).definedBy(Op.LOAD);
        if (load != null
                && load.result().hasOneUse()
                && load.block().equals(store.block())
                && MemorySelector.isSamePlace(load, store)
                && store.operand(1).equals(sum.result())
                && sum.result().uses().size() == 2) {
            test.setOperand(
                    0,
                    Builder.before(test)
                            .load(sum.type(), store.operand(0), store.immediate(), store.access())
                            .result());
        }
    }

    /// @param end the block's terminator, or the comparison just before it
    private void sink(Instruction increment, Instruction end) {
        Instruction user = nextUserIn(increment.block(), increment.result());
        if (user == null && testNewValue(end, increment)) user = end;
        if (user == null) {
            // The step that the comparison reads stays next to it, since it may set the condition codes.
            Instruction last = requireNonNull(end.previous());
            user = isIncrement(last) && end.equals(nextUser[last.result().id()]) ? last : end;
        }
        increment.moveBefore(user);
    }

    /// Turns `old == limit` into `old + step == limit + step`, so that the old value need not outlive its step.
    private boolean testNewValue(Instruction test, Instruction increment) {
        if (test.op() != Op.EQ && test.op() != Op.NE) return false;
        if (!test.operand(0).equals(increment.operand(0)) || !(test.operand(1) instanceof Constant limit)) return false;
        test.setOperand(0, increment.result());
        test.setOperand(1, Constant.of(limit.type(), limit.low() + ((Constant) increment.operand(1)).low()));
        noteUses(test);
        return true;
    }

    /// Whether the instruction adds a constant to a phi, for a phi.
    static boolean isIncrement(Instruction instruction) {
        if (instruction.op() != Op.ADD && instruction.op() != Op.PTRADD) return false;
        if (instruction.operand(0).definedBy(Op.PHI) == null || !(instruction.operand(1) instanceof Constant))
            return false;
        for (Use use = instruction.result().firstUse(); use != null; use = use.next()) {
            if (use.user().isPhi()) return true;
        }
        return false;
    }

    private @Nullable Instruction nextUserIn(Block block, Register register) {
        Instruction user = nextUser[register.id()];
        return user != null && user.block().equals(block) ? user : null;
    }

    private void noteUses(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Register register && register.id() < nextUser.length) {
                nextUser[register.id()] = instruction;
            }
        }
    }
}
