package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.global.SimplifyControlFlow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Replaces a counted loop by what it adds up to: a block fill, a block copy, its counters' last values, or nothing
/// (Pinter and Pinter, "Program Optimization and Parallelization Using Idioms", 1994).
///
///     for i in 0..n: a[i] = 0     =>     memset a, 0, 4 * n
///
/// The loop is one block and is known to end. Its only effect is one store that covers adjacent bytes, of a repeated
/// byte or of what it has just loaded from memory that the store cannot reach.
public final class ReplaceLoops implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        // A program's own `memset` must not be made to call itself, and its loop may be in any helper.
        if (Loops.of(function).innermostFirst().isEmpty() || function.module().definesBlockFunction()) {
            return;
        }
        AliasOracle oracle = new AliasOracle(function);
        List<Edge> exits = new ArrayList<>();
        for (Loop loop : LoopEdits.addPreheaders(function).innermostFirst()) {
            CountedLoop counted = CountedLoop.of(loop);
            Block body = counted == null ? null : counted.onlyBlock();
            if (counted != null && body != null && new Replacement(counted, body).tryToApply(oracle, context)) {
                exits.add(counted.condition().exit());
                continue;
            }
            Edge exit = BitCountingLoop.replace(loop);
            if (exit != null) {
                context.remarks().applied(loop.header().terminator(), "replaced the loop by a count of bits");
                exits.add(exit);
            }
        }
        for (Edge exit : exits) {
            exit.source().keepOnlySuccessor(exit.successorIndex());
        }
        if (!exits.isEmpty()) {
            SimplifyControlFlow.simplify(function);
        }
    }

    private static final class Replacement {
        private final CountedLoop counted;
        private final Loop loop;
        private final Block body;
        private final Strides strides;
        private final List<InductionVariable> variables;
        private final List<Instruction> effects = new ArrayList<>();

        Replacement(CountedLoop counted, Block body) {
            this.counted = counted;
            this.loop = counted.loop();
            this.body = body;
            this.strides = new Strides(loop);
            this.variables = InductionVariable.allOf(loop);
        }

        /// Leaves a loop whose first iteration, with its effects removed, is its last.
        boolean tryToApply(AliasOracle oracle, PassContext context) {
            if (!dependsOnlyOnCounters() || !(effects.isEmpty() || isFill() || isCopy(oracle))) {
                return false;
            }
            Builder builder = Builder.before(LoopEdits.endOfPreheader(loop));
            Value repeats = counted.emitRepeats(builder);
            if (!effects.isEmpty()) {
                emitBlockOperation(builder, builder.binary(Op.ADD, repeats, 1), oracle);
            }
            int entry = requireNonNull(loop.entryEdge()).index();
            for (InductionVariable variable : variables) {
                requireNonNull(variable.current().definition())
                        .setOperand(entry, CountedLoop.emitValueAfter(builder, variable, repeats));
            }
            context.remarks().applied(body.terminator(), "replaced the loop by its result");
            return true;
        }

        private boolean dependsOnlyOnCounters() {
            int phis = 0;
            for (Instruction instruction = body.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.isPhi()) {
                    phis++;
                } else if (!instruction.op().isPure() && !instruction.isTerminator()) {
                    effects.add(instruction);
                }
            }
            return phis == variables.size();
        }

        private boolean isFill() {
            Instruction store = effects.getFirst();
            return effects.size() == 1 && isSweep(store, Op.STORE) && fillByte(store.operand(1)) != null;
        }

        private boolean isCopy(AliasOracle oracle) {
            Instruction load = effects.getFirst();
            Instruction store = effects.getLast();
            return effects.size() == 2
                    && isSweep(load, Op.LOAD)
                    && isSweep(store, Op.STORE)
                    && store.operand(1).equals(load.result())
                    && load.result().hasOneUse()
                    && !oracle.mayAlias(
                            MemoryLocation.of(load).unbounded(),
                            MemoryLocation.of(store).unbounded());
        }

        private boolean isSweep(Instruction access, Op op) {
            return access.op() == op
                    && !access.isOrdered()
                    && strides.of(access.operand(0))
                            == MemoryLocation.of(access).size();
        }

        private @Nullable Value fillByte(Value stored) {
            if (!(stored instanceof Constant constant)) {
                return stored.type() == Type.I8 && !loop.defines(stored) ? stored : null;
            }
            long pattern = (constant.low() & 0xFF) * 0x0101_0101_0101_0101L;
            return constant.equals(Constant.ofBits(stored.type(), pattern, pattern))
                    ? Constant.of(Type.I8, pattern)
                    : null;
        }

        private void emitBlockOperation(Builder builder, Value iterations, AliasOracle oracle) {
            Instruction store = effects.getLast();
            Value size =
                    builder.binary(Op.MUL, iterations, store.operand(1).type().bytes());
            Value to = strides.emitFirstAddress(builder, store);
            if (effects.size() == 1) {
                builder.emit(Op.MEMSET, Type.VOID, to, requireNonNull(fillByte(store.operand(1))), size);
            } else {
                // Types show only that nothing is read after it is written; the source may yet be overwritten.
                Instruction load = effects.getFirst();
                MemoryLocation source = MemoryLocation.of(load).unbounded().untyped();
                Op copy = oracle.mayAlias(source, MemoryLocation.of(store).unbounded()) ? Op.MEMMOVE : Op.MEMCOPY;
                builder.emit(copy, Type.VOID, to, strides.emitFirstAddress(builder, load), size);
            }
            for (Instruction effect : effects.reversed()) {
                effect.remove();
            }
        }
    }
}
