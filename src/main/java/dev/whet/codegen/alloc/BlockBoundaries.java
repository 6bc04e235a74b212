package dev.whet.codegen.alloc;

import dev.whet.analysis.IntList;
import dev.whet.ir.Block;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/// Liveness, as the differences between the end of each block and the start of the next on the [Timeline].
///
/// A variable that is live through a run of blocks costs nothing there, so the answer grows with the number of segments
/// and not with blocks times variables. It is found by walking back from uses to definitions, as
/// [dev.whet.analysis.Liveness] does, but for 64 variables at a time, a bit each.
final class BlockBoundaries {
    private static final IntList NO_VARIABLES = new IntList();

    private final List<Variable> variables;
    private final List<Block> order;
    /// By block id: its place in `order`. The other tables of blocks go by place.
    private final int[] placeOf;

    private final IntList[] starting;
    private final IntList[] ending;

    /// By group of 64 variables: pairs of a variable's number and the place of a block that reads it, complemented if a
    /// phi does so at that block's end.
    private final IntList[] reads;

    // What is known of the current group.
    private final long[] defined;
    private final long[] read;
    private final long[] liveIn;
    private final long[] liveOut;
    private final IntList touched = new IntList();
    /// The blocks whose `liveIn` has grown since their predecessors last saw it.
    private final BitSet pending = new BitSet();

    BlockBoundaries(Timeline timeline, LiveRanges ranges) {
        variables = ranges.variables;
        order = timeline.order;
        int count = order.size();
        placeOf = new int[timeline.function.blockCount()];
        for (int place = 0; place < count; place++) {
            placeOf[order.get(place).id()] = place;
        }
        starting = new IntList[count];
        ending = new IntList[count];
        Arrays.fill(starting, NO_VARIABLES);
        Arrays.fill(ending, NO_VARIABLES);
        defined = new long[count];
        read = new long[count];
        liveIn = new long[count];
        liveOut = new long[count];
        reads = new IntList[ranges.variables.size() / Long.SIZE + 1];
        for (int group = 0; group < reads.length; group++) {
            reads[group] = new IntList();
        }
        for (Block block : order) {
            collectReads(block, ranges);
        }
        for (int group = 0; group < reads.length; group++) {
            spread(reads[group]);
            noteDifferences(group * Long.SIZE);
        }
    }

    /// The numbers of the variables that are live at the end of the block at `place`, except those that pass untouched
    /// through the next.
    IntList liveAtEnd(int place) {
        return ending[place];
    }

    /// The numbers of the variables that are live at the start of the block at `place`, but not at the end of the one
    /// before.
    IntList liveOnlyFromStart(int place) {
        return starting[place];
    }

    private void collectReads(Block block, LiveRanges ranges) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (LiveRanges.isRenaming(instruction)) {
                continue;
            }
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Register register) {
                    Variable variable = ranges.variableOf(register);
                    if (instruction.isPhi()) {
                        record(variable, ~placeOf[block.predecessor(i).id()]);
                    } else if (!variable.home.equals(block)) {
                        record(variable, placeOf[block.id()]);
                    }
                }
            }
        }
    }

    private void record(Variable variable, int place) {
        IntList list = reads[variable.number / Long.SIZE];
        list.add(variable.number);
        list.add(place);
    }

    private void spread(IntList list) {
        for (int i = 0; i < list.size(); i += 2) {
            long bit = 1L << (list.get(i) % Long.SIZE);
            int home = placeOf[variables.get(list.get(i)).home.id()];
            touch(home);
            defined[home] |= bit;
            int place = list.get(i + 1);
            if (place < 0) {
                markLiveOut(~place, bit);
            } else {
                touch(place);
                read[place] |= bit;
                markLiveIn(place, bit);
            }
        }
        // Sweeps go from the last block to the first, so only loops need another.
        while (!pending.isEmpty()) {
            for (int place = pending.length() - 1; place >= 0; place = pending.previousSetBit(place - 1)) {
                Block block = order.get(place);
                for (int i = 0; i < block.predecessorCount(); i++) {
                    markLiveOut(placeOf[block.predecessor(i).id()], liveIn[place]);
                }
                pending.clear(place); // Only now, as clearing a set's last bit makes it search for the one before.
            }
        }
    }

    private void markLiveOut(int place, long bits) {
        touch(place);
        liveOut[place] |= bits;
        markLiveIn(place, bits & ~defined[place]);
    }

    private void markLiveIn(int place, long bits) {
        if ((bits & ~liveIn[place]) != 0) {
            liveIn[place] |= bits;
            pending.set(place);
        }
    }

    private void touch(int place) {
        if ((defined[place] | liveIn[place] | liveOut[place]) == 0) {
            touched.add(place);
        }
    }

    private void noteDifferences(int firstNumber) {
        for (int i = 0; i < touched.size(); i++) {
            int place = touched.get(i);
            long passingThroughNext = place + 1 == order.size() ? 0 : liveIn[place + 1] & ~read[place + 1];
            addAll(ending, place, firstNumber, liveOut[place] & ~passingThroughNext);
            addAll(starting, place, firstNumber, liveIn[place] & ~(place == 0 ? 0 : liveOut[place - 1]));
        }
        while (!touched.isEmpty()) {
            int place = touched.pop();
            defined[place] = 0;
            read[place] = 0;
            liveIn[place] = 0;
            liveOut[place] = 0;
        }
    }

    private static void addAll(IntList[] lists, int place, int firstNumber, long bits) {
        if (bits != 0 && lists[place].isEmpty()) {
            lists[place] = new IntList();
        }
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            lists[place].add(firstNumber + Long.numberOfTrailingZeros(rest));
        }
    }
}
