package dev.whet.analysis;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.source.CompileException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Which registers hold a value that may still be read, at the start and end of each block, in or out of SSA.
///
/// Walks back from each use to the definitions (Brandner and others, "Computing Liveness Sets for SSA-Form Programs",
/// 2011), so time and space follow the size of the answer rather than blocks times registers. A phi's operand is live
/// out of its predecessor; its result is not live into its block.
public final class Liveness {
    /// The most pairs of a block and a register that is live out of it. That is about 100 MB of sets.
    private static final int MAX_PAIRS = 1 << 23;

    private final IntList[] liveIn;
    private final IntList[] liveOut;
    private final @Nullable Register[] registers;

    private int pairs;

    private Liveness(Function function) {
        int blockCount = function.blockCount();
        liveIn = new IntList[blockCount];
        liveOut = new IntList[blockCount];
        for (int id = 0; id < blockCount; id++) {
            liveIn[id] = new IntList();
            liveOut[id] = new IntList();
        }
        registers = new Register[function.registerCount()];
        new Solver(function).solve();
    }

    /// Gives null if the answer would be too large, for a pass that can then do less.
    public static @Nullable Liveness ifAffordable(Function function) {
        Liveness liveness = new Liveness(function);
        return liveness.pairs > MAX_PAIRS ? null : liveness;
    }

    /// Analyses the function as it stands.
    ///
    /// @throws CompileException if the answer would be too large
    public static Liveness of(Function function) {
        Liveness liveness = ifAffordable(function);
        if (liveness != null) {
            return liveness;
        }
        throw new CompileException(
                function.position(),
                "'" + function.name() + "' has too many values that are live across too many blocks; split it");
    }

    /// The ids of the registers live at the start of the block, ascending. Do not change the list.
    public IntList in(Block block) {
        return liveIn[block.id()];
    }

    /// The ids of the registers live at the end of the block, ascending. Do not change the list.
    public IntList out(Block block) {
        return liveOut[block.id()];
    }

    /// The register with an id that one of the sets holds.
    public Register register(int id) {
        return requireNonNull(registers[id]);
    }

    private final class Solver {
        private static final int DEFINED = 0;
        private static final int READ_FIRST = 1;
        private static final int READ_BY_PHI = 2;

        private final List<Block> blocks;
        /// Per register, a linked list of `(block, event, next)` triples in `events`; 0 ends it.
        private final int[] firstEvent;

        private final IntList events = new IntList();
        private final IntList pending = new IntList();

        Solver(Function function) {
            blocks = function.blocks();
            firstEvent = new int[registers.length];
            events.add(0);
        }

        void solve() {
            int[] seenIn = new int[registers.length];
            int[] definedIn = new int[registers.length];
            for (Block block : blocks) {
                collectEvents(block, seenIn, definedIn);
            }
            int[] defines = new int[blocks.size()];
            Arrays.fill(defines, -1);
            for (int id = 0; id < registers.length && pairs <= MAX_PAIRS; id++) {
                if (registers[id] != null) {
                    spread(id, defines);
                }
            }
        }

        private void collectEvents(Block block, int[] seenIn, int[] definedIn) {
            int stamp = block.id() + 1;
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    if (!(instruction.operand(i) instanceof Register register)) {
                        continue;
                    }
                    if (instruction.isPhi()) {
                        record(register, block.predecessor(i), READ_BY_PHI);
                    } else if (seenIn[register.id()] != stamp) {
                        seenIn[register.id()] = stamp;
                        record(register, block, READ_FIRST);
                    }
                }
                if (instruction.hasResult() && definedIn[instruction.result().id()] != stamp) {
                    definedIn[instruction.result().id()] = stamp;
                    seenIn[instruction.result().id()] = stamp;
                    record(instruction.result(), block, DEFINED);
                }
            }
        }

        private void record(Register register, Block block, int event) {
            if (event != DEFINED) {
                registers[register.id()] = register;
            }
            int at = events.size();
            events.add(block.id());
            events.add(event);
            events.add(firstEvent[register.id()]);
            firstEvent[register.id()] = at;
        }

        private void spread(int id, int[] defines) {
            for (int at = firstEvent[id]; at != 0; at = events.get(at + 2)) {
                if (events.get(at + 1) == DEFINED) {
                    defines[events.get(at)] = id;
                }
            }
            for (int at = firstEvent[id]; at != 0; at = events.get(at + 2)) {
                if (events.get(at + 1) == READ_FIRST) {
                    markLiveIn(events.get(at), id);
                } else if (events.get(at + 1) == READ_BY_PHI) {
                    markLiveOut(events.get(at), id, defines);
                }
            }
            while (!pending.isEmpty()) {
                Block block = blocks.get(pending.pop());
                for (int i = 0; i < block.predecessorCount(); i++) {
                    markLiveOut(block.predecessor(i).id(), id, defines);
                }
            }
        }

        private void markLiveIn(int block, int id) {
            if (addOnce(liveIn[block], id)) {
                pending.add(block);
            }
        }

        private void markLiveOut(int block, int id, int[] defines) {
            if (addOnce(liveOut[block], id)) {
                pairs++;
                if (defines[block] != id) {
                    markLiveIn(block, id);
                }
            }
        }

        /// Registers are spread in ascending order, so only the last element can be a repeat.
        private static boolean addOnce(IntList set, int id) {
            if (!set.isEmpty() && set.last() == id) {
                return false;
            }
            set.add(id);
            return true;
        }
    }
}
