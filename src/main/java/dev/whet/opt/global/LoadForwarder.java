package dev.whet.opt.global;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.Dominators;
import dev.whet.analysis.MemoryLocation;
import dev.whet.analysis.MemorySsa;
import dev.whet.analysis.MemorySsa.State;
import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds the value that a load would read without reading it: in a constant, an earlier load, the write that the load
/// depends on, or one of those on each path into a join. It serves a preorder walk of the dominator tree.
final class LoadForwarder {
    private static final int MAX_LOADS_TRIED = 6;
    private static final int MAX_JOIN_WIDTH = 4;

    /// A value that memory held in some version, known from `block` on.
    private record Known(
            Value value, Block block, State state, @Nullable Known older) {}

    private static final class Key {
        private final Value root;
        private final long offset;

        Key(MemoryLocation location) {
            root = location.root();
            offset = location.offset();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && offset == that.offset && root.equals(that.root);
        }

        @Override
        public int hashCode() {
            return ExpressionTable.hash(root) + (int) offset;
        }
    }

    private final Function function;
    private final Dominators dominators;
    private final MemorySsa memory;
    private final Map<Key, Known> known = new HashMap<>();

    LoadForwarder(Function function, MemorySsa memory) {
        this.function = function;
        this.dominators = Dominators.of(function);
        this.memory = memory;
    }

    /// The value of a plain load in version `state`, with any instructions that it needs placed before the load. If
    /// there is none, the load is recorded for later ones.
    @Nullable
    Value forward(Instruction load, State state) {
        MemoryLocation location = MemoryLocation.of(load);
        Global global = location.global();
        if (global != null && global.isReadOnly() && location.root() instanceof Address) {
            return function.module().hasExactDefinition(global)
                    ? Bytes.initialValue(global, location.offset(), load.type())
                    : null;
        }
        Key key = new Key(location);
        Known newest = known.get(key);
        Known earlier = dominating(newest, load.block(), load.type());
        State oldest = memory.oldestEquivalent(state, location, earlier == null ? null : earlier.state);
        Value value;
        if (earlier != null && (oldest.equals(earlier.state) || AliasOracle.isConstant(location))) {
            value = Bytes.extract(Builder.before(load), earlier.value, 0, load.type());
        } else if (oldest.isJoin()) {
            value = fromPredecessors(load, location, oldest.block());
        } else {
            value = fromWriter(load, location, oldest, state);
        }
        if (value == null || oldest.isJoin()) {
            known.put(key, new Known(value == null ? load.result() : value, load.block(), state, newest));
        }
        return value;
    }

    /// Whether a plain store in version `state` writes what a load has shown to be there already.
    boolean isRedundant(Instruction store, State state) {
        Value value = store.operand(1);
        Instruction load = value.definedBy(Op.LOAD);
        if (load == null || mayRetype(store, load)) {
            return false;
        }
        MemoryLocation location = MemoryLocation.of(store);
        Known earlier = dominating(known.get(new Key(location)), store.block(), value.type());
        return earlier != null
                && earlier.value.equals(value)
                && memory.oldestEquivalent(state, location.untyped(), earlier.state)
                        .equals(earlier.state);
    }

    /// Whether writing back what was loaded may give the memory a new type, which later loads rely on.
    private static boolean mayRetype(Instruction store, Instruction load) {
        Access common = store.access().merge(load.access());
        return load.type() != Type.I8
                && (common.typeTag() == 0
                        || store.access().member() != load.access().member());
    }

    private @Nullable Known dominating(@Nullable Known newest, Block block, Type type) {
        Known candidate = newest;
        for (int tried = 0; candidate != null && tried < MAX_LOADS_TRIED; tried++) {
            if (dominators.dominates(candidate.block, block)
                    && Bytes.canExtract(candidate.value.type(), type)
                    && isAlive(candidate.value)) {
                return candidate;
            }
            candidate = candidate.older;
        }
        return null;
    }

    /// The walk may have replaced a register since it was recorded.
    private boolean isAlive(Value value) {
        return !(value instanceof Register register)
                || register.definition() != null
                || function.parameters().contains(register);
    }

    private @Nullable Value fromWriter(Instruction load, MemoryLocation location, State written, State current) {
        Instruction writer = coveringWriter(written, location);
        if (writer == null) {
            return followsHalfStore(load, location, written.writer()) ? inHalves(load) : null;
        }
        Value source = writer.operand(1);
        long offset = location.offset() - MemoryLocation.of(writer).offset();
        if (writer.op() == Op.STORE) {
            return Bytes.canExtract(source.type(), load.type())
                    ? Bytes.extract(Builder.before(load), source, (int) offset, load.type())
                    : null;
        }
        if (writer.op() == Op.MEMSET) {
            return source instanceof Constant fill ? Bytes.repeat(fill, load.type()) : null;
        }
        // Reading the original instead of a local copy may leave the copy dead.
        MemoryLocation original = MemoryLocation.at(source, offset, location.size(), Access.ANY);
        State beforeCopy = written.previous();
        if (location.origin() != MemoryLocation.Origin.SLOT
                || offset != (int) offset
                || !memory.oldestEquivalent(current, original, beforeCopy).equals(beforeCopy)) {
            return null;
        }
        return Builder.before(load)
                .load(load.type(), source, (int) offset, Access.ANY)
                .result();
    }

    /// A processor makes a load wait for a narrower store just before it to reach memory, which takes a dozen cycles.
    private static boolean followsHalfStore(Instruction load, MemoryLocation location, @Nullable Instruction writer) {
        if (load.type() != Type.I64 || writer == null || !writer.isInBlock() || writer.op() != Op.STORE) {
            return false;
        }
        MemoryLocation stored = MemoryLocation.of(writer);
        return !writer.isOrdered()
                && writer.block().equals(load.block())
                && stored.size() == Integer.BYTES
                && location.covers(stored)
                && (stored.offset() - location.offset()) % Integer.BYTES == 0;
    }

    /// The walk visits the two new loads next, and forwards what it can to each.
    private static Value inHalves(Instruction load) {
        Builder builder = Builder.before(load);
        Value[] halves = new Value[2];
        for (int i = 0; i < halves.length; i++) {
            Value address = builder.offset(load.operand(0), load.immediate() + (long) i * Integer.BYTES);
            halves[i] = builder.resize(
                    builder.load(Type.I32, address, 0, Access.ANY).result(), Type.I64, false);
        }
        return builder.binary(Op.OR, halves[0], builder.binary(Op.SHL, halves[1], Integer.SIZE));
    }

    private static @Nullable Instruction coveringWriter(State state, MemoryLocation location) {
        Instruction writer = state.writer();
        return writer != null
                        && writer.isInBlock()
                        && MemoryLocation.isPlainWrite(writer)
                        && MemoryLocation.of(writer).covers(location)
                ? writer
                : null;
    }

    /// A phi of the values that the location holds at the end of each predecessor of `join`.
    private @Nullable Value fromPredecessors(Instruction load, MemoryLocation location, Block join) {
        int count = join.predecessorCount();
        Instruction rootPhi = location.root().definedBy(Op.PHI);
        boolean translates = rootPhi != null && rootPhi.block().equals(join);
        if (count > MAX_JOIN_WIDTH || !(translates || memory.isComputedAbove(location.root(), join))) {
            return null;
        }
        Value[] values = new Value[count];
        for (int i = 0; i < count; i++) {
            Edge edge = join.inEdge(i);
            if (dominators.preorderIndex(edge.source()) >= dominators.preorderIndex(join)) {
                return null;
            }
            MemoryLocation there = MemoryLocation.at(
                    edge.carry(location.root()), location.offset(), location.size(), location.access());
            Value value = atEndOf(edge.source(), there, load.type());
            if (value == null) {
                return null;
            }
            values[i] = value;
        }
        Instruction phi = join.addPhi(function.newRegister(load.type()));
        for (Value value : values) {
            phi.addOperand(value);
        }
        return phi.result();
    }

    private @Nullable Value atEndOf(Block block, MemoryLocation location, Type type) {
        Known earlier = dominating(known.get(new Key(location)), block, type);
        State oldest = memory.oldestEquivalent(memory.atEnd(block), location, earlier == null ? null : earlier.state);
        Instruction writer = coveringWriter(oldest, location);
        Value value = null;
        if (earlier != null && oldest.equals(earlier.state)) {
            value = earlier.value;
        } else if (writer != null && writer.op() == Op.STORE) {
            value = writer.operand(1);
        }
        return value != null && value.type() == type ? value : null;
    }
}
