package dev.whet.opt.loop;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import dev.whet.opt.SsaRepair;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Keeps in a register a memory location that a loop reads and writes at one address (Lu and Cooper, "Register
/// Promotion in C Programs", 1997).
///
///     loop: t = load p; store p, t + x     =>     r = load p; loop: r += x; exit: store p, r
///
/// Nothing else in the loop may write the location. The stores move to the exits only if nothing else may read it
/// either, and one of them is sure to run, so that no other thread can see a write that the program did not make.
public final class PromoteScalars implements Pass {
    private static final int MAX_PER_LOOP = 8;
    private static final int MAX_LOOP_BLOCKS = 64;
    private static final int MAX_DISTANCE = 32;

    @Override
    public void run(Function function, PassContext context) {
        if (Loops.of(function).innermostFirst().isEmpty()) {
            return;
        }
        Loops loops = prepare(function);
        AliasOracle oracle = new AliasOracle(function);
        boolean changed = false;
        for (Loop loop : loops.innermostFirst()) {
            if (loop.blocks().size() <= MAX_LOOP_BLOCKS) {
                changed |= promoteIn(loop, oracle, context.remarks());
            }
        }
        if (changed) {
            SsaRepair.run(function);
        }
    }

    /// Gives each exit a block of its own, before any analysis, so that outer loops see the stores put there.
    private static Loops prepare(Function function) {
        Set<Edge> exits = new LinkedHashSet<>();
        for (Loop loop : Loops.of(function).innermostFirst()) {
            if (loop.blocks().size() <= MAX_LOOP_BLOCKS) {
                exits.addAll(loop.exits());
            }
        }
        for (Edge exit : exits) {
            if (exit.isCritical()) {
                exit.split();
            }
        }
        return LoopEdits.addPreheaders(function);
    }

    private static boolean promoteIn(Loop loop, AliasOracle oracle, Remarks remarks) {
        LoopEffects effects = new LoopEffects(loop, oracle);
        List<MemoryLocation> tried = new ArrayList<>();
        int promoted = 0;
        for (Instruction store : effects.knownWriters()) {
            if (!store.isInBlock() || store.op() != Op.STORE || store.isOrdered() || loop.defines(store.operand(0))) {
                continue;
            }
            MemoryLocation location = MemoryLocation.of(store);
            if (promoted < MAX_PER_LOOP && tried.stream().noneMatch(location::isSameRange)) {
                tried.add(location);
                Candidate candidate = new Candidate(loop, store);
                if (candidate.study(oracle, effects)) {
                    remarks.applied(store, "kept this location in a register during the loop");
                    candidate.promote();
                    promoted++;
                }
            }
        }
        return promoted > 0;
    }

    private static final class Candidate {
        private final Loop loop;
        private final Value address;
        private final int offset;
        private final Type type;
        private final List<Instruction> accesses = new ArrayList<>();
        private final List<Instruction> others = new ArrayList<>();
        private Access access;
        private boolean isCertainlyLoaded;
        private boolean sinksStores;

        Candidate(Loop loop, Instruction store) {
            this.loop = loop;
            address = store.operand(0);
            offset = store.immediate();
            type = store.operand(1).type();
            access = store.access();
        }

        /// Says whether promotion is safe and gains something.
        boolean study(AliasOracle oracle, LoopEffects effects) {
            gather();
            MemoryLocation location = MemoryLocation.at(address, offset, type.bytes(), access);
            boolean needsOrder = false;
            for (Instruction other : others) {
                if (oracle.mayWrite(other, location)) {
                    return false;
                }
                needsOrder |= oracle.mayRead(other, location)
                        || (oracle.mayWrite(other, location.untyped()) && !isFollowedByAccess(other));
            }
            boolean readable = location.isAlwaysReadable();
            boolean writable = readable && oracle.isPrivate(location);
            boolean hasLoad = false;
            for (Instruction instruction : accesses) {
                readable |= effects.isCertain(instruction);
                writable |= instruction.op() == Op.STORE && effects.isCertain(instruction);
                hasLoad |= instruction.op() == Op.LOAD;
                isCertainlyLoaded |= instruction.op() == Op.LOAD && effects.isCertain(instruction);
            }
            sinksStores = writable && !needsOrder && !loop.exits().isEmpty();
            return readable && (hasLoad || sinksStores);
        }

        /// Whether a write of another type cannot be the last to reach the location: what comes next in its block
        /// stores there again, or loads by the location's own type.
        private boolean isFollowedByAccess(Instruction write) {
            Instruction next = write.next();
            for (int distance = 0; next != null && distance < MAX_DISTANCE; distance++) {
                if (accesses.contains(next)) return true;
                next = next.next();
            }
            return false;
        }

        private void gather() {
            MemoryLocation location = MemoryLocation.at(address, offset, type.bytes(), access);
            for (Block block : loop.blocks()) {
                for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                    if (isScalarAccess(instruction) && location.isSameRange(MemoryLocation.of(instruction))) {
                        accesses.add(instruction);
                        access = access.merge(instruction.access());
                    } else if (instruction.readsMemory() || instruction.writesMemory()) {
                        others.add(instruction);
                    }
                }
            }
        }

        private boolean isScalarAccess(Instruction instruction) {
            return !instruction.isOrdered()
                    && ((instruction.op() == Op.LOAD && instruction.type() == type)
                            || (instruction.op() == Op.STORE
                                    && instruction.operand(1).type() == type));
        }

        void promote() {
            Builder builder = Builder.before(LoopEdits.endOfPreheader(loop));
            Register variable = builder.function().newRegister(type);
            // Where the program would not have loaded, the memory may have another type.
            Access first = isCertainlyLoaded ? access : access.untyped();
            builder.assign(variable, builder.load(type, address, offset, first).result());
            for (Instruction instruction : accesses) {
                if (instruction.op() == Op.LOAD) {
                    instruction.become(Op.COPY, variable);
                } else {
                    Builder.before(instruction).assign(variable, instruction.operand(1));
                    if (sinksStores) {
                        instruction.remove();
                    }
                }
            }
            for (Edge exit : sinksStores ? loop.exits() : List.<Edge>of()) {
                Builder.before(exit.target().firstAfterPhis()).store(address, offset, variable, access);
            }
        }
    }
}
