package dev.whet.analysis;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// Treats all of memory as one SSA variable, so that a load can find the write that it depends on by stepping from
/// version to version rather than through every instruction (Novillo, "Memory SSA", 2007).
///
/// Each search has a budget, and stops early when it runs out.
public final class MemorySsa {
    private static final int BUDGET = 60;

    /// One version of memory: that on entry, that after a write, or that where paths with different versions join.
    public static final class State {
        private final Block block;
        private final @Nullable Instruction writer;
        /// The version before the write or, for a join, at the end of the immediate dominator.
        private final @Nullable State previous;

        private @Nullable State following;
        private @Nullable MemoryLocation written;
        private int visit;

        private State(Block block, @Nullable Instruction writer, @Nullable State previous) {
            this.block = block;
            this.writer = writer;
            this.previous = previous;
        }

        public Block block() {
            return block;
        }

        public @Nullable Instruction writer() {
            return writer;
        }

        public boolean isJoin() {
            return writer == null && previous != null;
        }

        /// The version before this one's write.
        public State previous() {
            return requireNonNull(previous);
        }

        /// The version that the next write in the block makes.
        public @Nullable State following() {
            return following;
        }
    }

    private final AliasOracle oracle;
    private final Dominators dominators;
    private final State[] atStart;
    private final State[] atEnd;
    private final @Nullable State[] firstWrite;
    private int visit;
    private int budget;

    public MemorySsa(Function function, AliasOracle oracle) {
        this.oracle = oracle;
        dominators = Dominators.of(function);
        atStart = new State[function.blockCount()];
        atEnd = new State[function.blockCount()];
        firstWrite = new State[function.blockCount()];
        for (Block block : function.reversePostorder()) {
            atStart[block.id()] = incoming(block);
            atEnd[block.id()] = chainWrites(block);
        }
    }

    private State incoming(Block block) {
        if (block.predecessorCount() == 0) {
            return new State(block, null, null);
        }
        State dominating = atEnd(dominators.parent(block));
        for (int i = 0; i < block.predecessorCount(); i++) {
            if (!dominating.equals(atEnd[block.predecessor(i).id()])) {
                return new State(block, null, dominating);
            }
        }
        return dominating;
    }

    private State chainWrites(Block block) {
        State state = atStart(block);
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.writesMemory()) {
                State after = new State(block, instruction, state);
                if (firstWrite[block.id()] == null) {
                    firstWrite[block.id()] = after;
                } else {
                    state.following = after;
                }
                state = after;
            }
        }
        return state;
    }

    public State atStart(Block block) {
        return atStart[block.id()];
    }

    public State atEnd(Block block) {
        return atEnd[block.id()];
    }

    /// The version that the block's first write makes.
    public @Nullable State firstWrite(Block block) {
        return firstWrite[block.id()];
    }

    /// Goes back from `from` for as long as the location certainly keeps its contents, but not beyond `limit`.
    public State oldestEquivalent(State from, MemoryLocation location, @Nullable State limit) {
        budget = BUDGET;
        State state = from;
        while (!state.equals(limit) && state.previous != null && budget-- > 0) {
            if (state.isJoin() ? !canCross(state, location) : mayWrite(state, location)) {
                break;
            }
            state = state.previous;
        }
        return state;
    }

    private boolean canCross(State join, MemoryLocation location) {
        // An address computed at or below the join means nothing above it, and something else in an earlier iteration.
        if (!isComputedAbove(location.root(), join.block)) {
            return false;
        }
        join.previous().visit = ++visit;
        return keeps(join, location);
    }

    /// Whether the value exists before control reaches `block`, which dominates a use of it.
    public boolean isComputedAbove(Value value, Block block) {
        Instruction definition = value.definition();
        return definition == null || !dominators.dominates(block, definition.block());
    }

    /// Whether no write on any path back from `from` to a visited version may change the location.
    private boolean keeps(State from, MemoryLocation location) {
        for (State state = from; state.visit != visit; state = state.previous()) {
            state.visit = visit;
            if (budget-- <= 0) {
                return false;
            }
            if (state.isJoin()) {
                return keepsOnAllEdges(state.block, location);
            }
            if (mayWrite(state, location)) {
                return false;
            }
        }
        return true;
    }

    private boolean keepsOnAllEdges(Block join, MemoryLocation location) {
        for (int i = 0; i < join.predecessorCount(); i++) {
            if (budget-- <= 0 || !keeps(atEnd(join.predecessor(i)), location)) {
                return false;
            }
        }
        return true;
    }

    private boolean mayWrite(State state, MemoryLocation location) {
        Instruction writer = requireNonNull(state.writer);
        if (!writer.isInBlock()) {
            return false;
        }
        if (!MemoryLocation.isPlainWrite(writer)) {
            return oracle.mayWrite(writer, location);
        }
        if (state.written == null) {
            state.written = MemoryLocation.of(writer);
        }
        return oracle.mayAlias(state.written, location);
    }

    /// Forgets where the version's write goes, after a pass has simplified that address.
    public void refresh(State state) {
        state.written = null;
    }
}
