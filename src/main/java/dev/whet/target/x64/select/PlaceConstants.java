package dev.whet.target.x64.select;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.codegen.Constraints;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.X64;
import java.util.HashMap;
import java.util.Map;

/// Shares the registers that selection loads with constants and addresses, and loads them outside hot loops.
///
/// This costs little where registers are short, since the allocator then drops the value and loads it again at its use.
final class PlaceConstants {
    /// How much more often than the way into its loop a use must run, to be worth a register throughout.
    private static final float LEAST_GAIN = 2;

    private final Function function;
    private final Loops loops;
    private final Frequencies frequencies;
    private final Constraints constraints = new Constraints();
    /// By block: the constants that it has loaded since its last call.
    private final Map<Block, Map<Value, Register>> loaded = new HashMap<>();

    PlaceConstants(Function function) {
        this.function = function;
        this.loops = Loops.of(function);
        this.frequencies = Frequencies.of(function);
    }

    void run() {
        for (Block block : function.reversePostorder()) {
            Instruction instruction = block.first();
            while (instruction != null) {
                Instruction next = instruction.next();
                if (instruction.isPhi()) loadAheadOfBranch(instruction);
                else if (instruction.opcode() instanceof Pseudo pseudo && pseudo.isCall()) loaded.remove(block);
                else if (isWorthKeeping(instruction)) place(instruction);
                instruction = next;
            }
        }
    }

    /// A constant that has to be moved to a particular register anyway is better loaded straight into it.
    private boolean isWorthKeeping(Instruction copy) {
        if (copy.op() != Op.COPY || copy.operand(0) instanceof Register || copy.type() == Type.F80) return false;
        for (Use use = copy.result().firstUse(); use != null; use = use.next()) {
            if (use.user().op() != Op.MACHINE) continue;
            constraints.load(use.user());
            if (constraints.fixed(use.index()) == Constraints.NONE && constraints.tied() != use.index()) return true;
        }
        return false;
    }

    private void place(Instruction copy) {
        Block home = homeFor(copy.block());
        Register earlier =
                loaded.computeIfAbsent(home, _ -> new HashMap<>()).putIfAbsent(copy.operand(0), copy.result());
        if (earlier != null) {
            copy.replaceWith(earlier);
        } else if (!home.equals(copy.block())) {
            moveToEnd(copy, home);
        }
    }

    /// A comparison and its branch run as one only if they are adjacent.
    private static void moveToEnd(Instruction instruction, Block block) {
        Instruction end = block.terminator();
        instruction.moveBefore(end.opcode() == Pseudo.BRANCH ? requireNonNull(end.previous()) : end);
    }

    /// In `x = p ? p->x : 0`, loads the constant before the branch. It then needs no block of its own to jump around.
    private void loadAheadOfBranch(Instruction phi) {
        Block join = phi.block();
        if (join.predecessorCount() != 2
                || !phi.equals(join.first())
                || requireNonNull(phi.next()).isPhi()) return;
        for (int i = 0; i < 2; i++) {
            Block fork = join.predecessor(i);
            if (fork.predecessorCount() == 1 && fork.firstAfterPhis().op() == Op.JUMP) fork = fork.predecessor(0);
            Instruction other = phi.operand(1 - i).definition();
            if (phi.operand(i) instanceof Constant constant
                    && constant.fitsInt()
                    && fork.terminator().opcode() == Pseudo.BRANCH
                    && other != null
                    && !Dominators.of(function).dominates(other.block(), fork)
                    && join.firstAfterPhis().opcode() != Pseudo.RETURN) {
                // Not a copy, which the allocator would take back to the edge.
                boolean wide = constant.type().bytes() == Long.BYTES && constant.low() < 0;
                Value bits = wide ? constant : Constant.i32((int) constant.unsigned());
                Instruction load = new Instruction(X64.MOV, function.newRegister(phi.type()), bits);
                load.setDetail(Mode.plain(wide ? Type.I64 : Type.I32));
                load.setPosition(phi.position());
                moveToEnd(load, fork);
                phi.setOperand(i, load.result());
            }
        }
    }

    private Block homeFor(Block block) {
        Block home = block;
        for (Loop loop = loops.innermostAround(block); loop != null; loop = loop.parent()) {
            Block before = Dominators.of(function).parent(loop.header());
            if (frequencies.of(before) * LEAST_GAIN <= frequencies.of(home)) home = before;
        }
        return home;
    }
}
