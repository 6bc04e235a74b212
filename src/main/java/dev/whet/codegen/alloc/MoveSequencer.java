package dev.whet.codegen.alloc;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.Allocation;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns moves that happen at once into `copy` instructions, one after another.
///
/// A move goes when no other still reads its destination. What remains is cycles, each broken by setting one value
/// aside in a free register or, failing that, a slot. A move from memory to memory needs a register too; if none is
/// free, one is saved and restored around it.
final class MoveSequencer {
    private static final int NONE = Interval.UNASSIGNED;

    private final Allocation allocation;
    private final Occupancy occupancy;
    private final RegisterChooser chooser;
    /// By the first register of a class: the widest type that this function keeps in that class.
    private final @Nullable Type[] widest = new Type[Long.SIZE];
    /// By place: how many waiting moves read it, and which one writes it.
    private int[] readers = new int[Long.SIZE];

    private @Nullable Move[] writer = new Move[Long.SIZE];
    private int cycleSlot = NONE;
    private int borrowSlot = NONE;
    /// The registers that the current moves mention, and the point at which their results are live.
    private long mentioned;

    private int point;

    MoveSequencer(Allocation allocation, Occupancy occupancy, RegisterChooser chooser, List<Web> webs) {
        this.allocation = allocation;
        this.occupancy = occupancy;
        this.chooser = chooser;
        for (Web web : webs) {
            int[] registers = chooser.classOf(web.type);
            if (registers.length > 0) {
                Type known = widest[registers[0]];
                widest[registers[0]] = known == null || web.type.bits() > known.bits() ? web.type : known;
            }
        }
    }

    /// Inserts the moves before an instruction. Of two moves to one place, the later counts.
    void emit(List<Move> moves, int livePoint, Instruction before) {
        point = livePoint;
        mentioned = 0;
        for (Move move : moves) {
            mention(move.from());
            mention(move.to());
            writer[move.to()] = move.from() == move.to() ? null : move;
        }
        for (Move move : moves) {
            if (isWaiting(move) && move.from() != Move.NO_PLACE) {
                readers[move.from()]++;
            }
        }
        for (Move move : moves) {
            if (isWaiting(move)) {
                emitChain(move.to(), before);
            }
        }
        for (Move move : moves) {
            if (isWaiting(move)) {
                breakCycle(move, before);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // This very move, not an equal one.
    private boolean isWaiting(Move move) {
        return writer[move.to()] == move;
    }

    private void mention(int place) {
        if (place >= writer.length) {
            writer = Arrays.copyOf(writer, 2 * place);
            readers = Arrays.copyOf(readers, 2 * place);
        }
        if (place != Move.NO_PLACE && !Allocation.isSpillPlace(place)) {
            mentioned |= 1L << place;
        }
    }

    /// Writes the place if nothing still reads it, then the place that this frees, and so on.
    private void emitChain(int start, Instruction before) {
        for (int place = start; place != Move.NO_PLACE && readers[place] == 0; ) {
            Move move = writer[place];
            if (move == null) {
                return;
            }
            writer[place] = null;
            emitMove(move, before);
            place = move.from();
            if (place != Move.NO_PLACE) {
                readers[place]--;
            }
        }
    }

    private void breakCycle(Move move, Instruction before) {
        int aside = freeRegister(move.fromType());
        if (aside == NONE) {
            cycleSlot = cycleSlot == NONE ? allocation.newSpillPlace(SpillSlots.LARGEST) : cycleSlot;
            aside = cycleSlot;
        }
        long mentionedBefore = mentioned;
        mention(aside);
        emitMove(new Move(move.from(), null, move.fromType(), aside, move.fromType()), before);
        writer[move.to()] = move.readingFrom(aside);
        readers[aside]++;
        readers[move.from()]--;
        emitChain(move.from(), before);
        mentioned = mentionedBefore;
    }

    private void emitMove(Move move, Instruction before) {
        Value constant = move.constant();
        Type narrower = move.fromType().bits() < move.toType().bits() ? move.fromType() : move.toType();
        Value source = constant != null ? constant : allocation.register(move.from(), narrower);
        if (!Allocation.isSpillPlace(move.to()) || chooser.classOf(move.toType()).length == 0) {
            copy(source, move.to(), before);
        } else if (allocation.isPhysical(source)) {
            copy(allocation.register(move.from(), move.toType()), move.to(), before);
        } else if (source instanceof Constant small
                && small.fitsInt()
                && small.type().bits() >= move.toType().bits()) {
            copy(source, move.to(), before);
        } else {
            storeThroughRegister(source, move, before);
        }
    }

    private void storeThroughRegister(Value source, Move move, Instruction before) {
        int free = freeRegister(move.toType());
        int register = free != NONE ? free : chooser.classOf(move.toType())[0];
        if (free == NONE) {
            borrowSlot = borrowSlot == NONE ? allocation.newSpillPlace(SpillSlots.LARGEST) : borrowSlot;
            copy(allocation.register(register, requireNonNull(widest[register])), borrowSlot, before);
        }
        copy(source, register, before);
        copy(allocation.register(register, move.toType()), move.to(), before);
        if (free == NONE) {
            copy(allocation.register(borrowSlot, requireNonNull(widest[register])), register, before);
        }
    }

    private int freeRegister(Type type) {
        for (int register : chooser.classOf(type)) {
            if ((mentioned >>> register & 1) == 0
                    && !chooser.isUntouched(register)
                    && occupancy.isVacant(register, point, point + 1)) {
                return register;
            }
        }
        return NONE;
    }

    private void copy(Value source, int to, Instruction before) {
        Instruction copy = new Instruction(Op.COPY, allocation.register(to, source.type()), source);
        copy.setPosition(before.position());
        copy.moveBefore(before);
    }
}
