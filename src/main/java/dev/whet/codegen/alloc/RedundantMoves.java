package dev.whet.codegen.alloc;

import dev.whet.codegen.Allocation;
import dev.whet.codegen.Constraints;
import dev.whet.ir.Block;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Removes the loads and stores that are needless because a register still mirrors the slot or constant.
///
///     spill0 = copy rax; rdi = copy spill0    =>    spill0 = copy rax; rdi = copy rax
///
/// The allocator takes a register to be empty once its interval ends, but often nothing overwrites it for a while. One
/// forward walk finds these cases; it assumes nothing at a loop's header.
final class RedundantMoves {

    /// Says that a register's low `bits` equal a constant, or else the contents of the slot at `place`.
    private record Mirror(int place, @Nullable Value constant, int bits) {
        boolean implies(Mirror other) {
            return place == other.place && bits >= other.bits && Objects.equals(constant, other.constant);
        }
    }

    private final Function function;
    private final Allocation allocation;
    private final Constraints constraints = new Constraints();
    /// By register. Only the entries in `known` mean anything.
    private Mirror[] mirrors = new Mirror[Long.SIZE];

    private long known;
    /// The same two at the end of each block.
    private final Mirror[][] mirrorsAtEnd;

    private final long[] knownAtEnd;

    RedundantMoves(Function function, Allocation allocation) {
        this.function = function;
        this.allocation = allocation;
        mirrorsAtEnd = new Mirror[function.blockCount()][];
        knownAtEnd = new long[function.blockCount()];
    }

    void remove() {
        for (Block block : function.reversePostorder()) {
            enter(block);
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.op() != Op.COPY) {
                    visit(instruction);
                } else if (instruction.operand(0) instanceof Register) {
                    visitCopy(instruction);
                } else {
                    visitConstant(instruction);
                }
            }
            knownAtEnd[block.id()] = known;
            mirrorsAtEnd[block.id()] = mirrors;
        }
    }

    private void enter(Block block) {
        boolean isKept = known != 0;
        known = block.predecessorCount() == 0 ? 0 : -1;
        for (int i = 0; i < block.predecessorCount(); i++) {
            known &= knownAtEnd[block.predecessor(i).id()];
        }
        if (known == 0) {
            mirrors = isKept ? new Mirror[Long.SIZE] : mirrors;
            return;
        }
        mirrors = mirrorsAtEnd[block.predecessor(0).id()].clone();
        for (int i = 1; i < block.predecessorCount(); i++) {
            Mirror[] others = mirrorsAtEnd[block.predecessor(i).id()];
            for (long rest = known; rest != 0; rest &= rest - 1) {
                int register = Long.numberOfTrailingZeros(rest);
                if (!others[register].implies(mirrors[register])) {
                    known &= ~(1L << register);
                }
            }
        }
    }

    private void visitCopy(Instruction copy) {
        int from = allocation.placeOf(copy.operand(0));
        int to = allocation.placeOf(copy.result());
        int bits = copy.type().bits();
        if (mirrors(to, from, bits) || mirrors(from, to, bits)) {
            copy.remove();
        } else if (Allocation.isSpillPlace(to)) {
            overwrite(to);
            note(from, new Mirror(to, null, bits));
        } else if (Allocation.isSpillPlace(from)) {
            readFromRegister(copy, 0);
            note(to, new Mirror(from, null, bits));
        } else if (isKnown(from)) {
            note(to, new Mirror(mirrors[from].place, mirrors[from].constant, Math.min(bits, mirrors[from].bits)));
        } else {
            overwrite(to);
        }
    }

    private void visitConstant(Instruction copy) {
        int to = allocation.placeOf(copy.result());
        Mirror loaded = new Mirror(Move.NO_PLACE, copy.operand(0), copy.type().bits());
        if (isKnown(to) && mirrors[to].implies(loaded)) {
            copy.remove();
        } else {
            overwrite(to);
            note(to, loaded);
        }
    }

    private void visit(Instruction instruction) {
        if (known == 0) {
            return;
        }
        constraints.load(instruction);
        known &= ~constraints.clobberedEarly();
        for (int i = 0; i < instruction.operandCount() && !constraints.hasEarlyResult(); i++) {
            if (i != constraints.tied() && allocation.spillSlot(instruction.operand(i)) != null) {
                readFromRegister(instruction, i);
            }
        }
        known &= instruction.has(Flag.RETURNS_TWICE) ? 0 : ~constraints.clobbered();
        if (instruction.hasResult()) {
            overwrite(allocation.placeOf(instruction.result()));
        }
    }

    /// Replaces an operand that is a slot, if a register of the right class mirrors it.
    private void readFromRegister(Instruction instruction, int operand) {
        Value slot = instruction.operand(operand);
        for (int register : allocation.registers().classOf(slot.type())) {
            if (mirrors(register, allocation.placeOf(slot), slot.type().bits())) {
                instruction.setOperand(operand, allocation.register(register, slot.type()));
                return;
            }
        }
    }

    private boolean mirrors(int register, int place, int bits) {
        return Allocation.isSpillPlace(place)
                && isKnown(register)
                && mirrors[register].place == place
                && mirrors[register].bits >= bits;
    }

    private boolean isKnown(int place) {
        return !Allocation.isSpillPlace(place) && (known >>> place & 1) != 0;
    }

    private void note(int place, Mirror mirror) {
        if (!Allocation.isSpillPlace(place)) {
            mirrors[place] = mirror;
            known |= 1L << place;
        }
    }

    private void overwrite(int place) {
        if (!Allocation.isSpillPlace(place)) {
            known &= ~(1L << place);
            return;
        }
        for (long rest = known; rest != 0; rest &= rest - 1) {
            if (mirrors[Long.numberOfTrailingZeros(rest)].place == place) {
                known &= ~Long.lowestOneBit(rest);
            }
        }
    }
}
