package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.Heat;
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
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.global.EliminateDeadCode;
import dev.whet.opt.global.NumberValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/// Runs the inner loops of several outer iterations as one, when each only waits on its own floating-point sum
/// (unroll and jam: Callahan, Cocke and Kennedy, "Estimating Interlock and Improving Balance for Pipelined
/// Architectures", 1988).
///
///     for j: s = 0; for k: s += a[k] * b[k][j]     =>     for j by 2: s = t = 0
///                                                             for k: s += a[k] * b[k][j]; t += a[k] * b[k][j + 1]
///
/// Each sum keeps its order, so no result changes. A later iteration's loads move ahead of an earlier one's stores, so
/// those must not overlap. The original nest follows and does the last iterations, at least one, so the code after it
/// is untouched.
public final class JamLoops implements Pass {
    private static final int LANES = 4;
    private static final int MAX_BODY_SIZE = 20;
    private static final int MAX_SURROUNDING_SIZE = 30;
    private static final int MAX_SUMS = 2;

    @Override
    public void run(Function function, PassContext context) {
        List<LoopNest> nests = new ArrayList<>();
        for (Loop loop : Loops.of(function).innermostFirst()) {
            LoopNest nest = loop.isInnermost() ? LoopNest.around(loop) : null;
            if (nest != null && !Heat.neverRan(loop.header()) && pays(nest) && isSafe(nest, new AliasOracle(function)))
                nests.add(nest);
        }
        for (LoopNest nest : nests) {
            context.remarks().applied(nest.body().terminator(), "ran this loop for %d outer iterations at once", LANES);
            new Jam(nest).build();
            Heat.forget(nest.body());
        }
        if (!nests.isEmpty()) {
            new NumberValues().run(function, context);
            new EliminateDeadCode().run(function, context);
        }
    }

    private static boolean pays(LoopNest nest) {
        if (nest.inside().size() > MAX_BODY_SIZE
                || nest.before().size() + nest.after().size() > MAX_SURROUNDING_SIZE) {
            return false;
        }
        Set<Value> varying = nest.varying();
        int sums = 0;
        for (Instruction phi : LoopNest.phisOf(nest.body())) {
            if (varying.contains(phi.result()) && (phi.type() == Type.F32 || phi.type() == Type.F64)) sums++;
        }
        return sums > 0 && sums <= MAX_SUMS;
    }

    private static boolean isSafe(LoopNest nest, AliasOracle oracle) {
        if (LoopNest.readsAny(nest.body().terminator(), nest.varying())) return false;
        Set<Value> carried = new HashSet<>();
        nest.outerPhis().forEach(phi -> carried.add(phi.result()));
        carried.removeAll(nest.counters().keySet());
        var strides = new Strides(nest.outer().loop());
        for (Instruction early : nest.front()) {
            if (early.op() == Op.STORE || LoopNest.readsAny(early, carried)) return false;
            if (early.op() != Op.LOAD) continue;
            for (Instruction late : nest.after()) {
                if (late.op() == Op.STORE && !mayPass(early, late, strides, oracle)) return false;
            }
        }
        return true;
    }

    /// Whether the load can never read what the store wrote in an earlier outer iteration.
    private static boolean mayPass(Instruction load, Instruction store, Strides strides, AliasOracle oracle) {
        MemoryLocation read = MemoryLocation.of(load);
        MemoryLocation written = MemoryLocation.of(store);
        if (!oracle.mayAlias(read.unbounded(), written.unbounded())) return true;
        long stride = strides.of(load.operand(0));
        return read.isSameRange(written) && stride == (int) stride && Math.abs(stride) >= read.size();
    }

    /// Builds the jammed nest in front of the original.
    private static final class Jam {
        private final LoopNest nest;
        private final Function function;
        private final Set<Value> varying;
        private final Map<Value, InductionVariable> counters;
        private final Builder builder;

        /// For each of the outer iterations, its copies of the nest's values.
        private final List<Map<Value, Value>> lanes = new ArrayList<>();

        Jam(LoopNest nest) {
            this.nest = nest;
            this.function = nest.body().function();
            this.varying = nest.varying();
            this.counters = nest.counters();
            this.builder =
                    new Builder(requireNonNull(nest.outer().loop().entryEdge()).split());
            builder.setPosition(nest.body().terminator().position());
            for (int lane = 0; lane < LANES; lane++) {
                lanes.add(new HashMap<>());
            }
        }

        void build() {
            Block setup = builder.block();
            Block resume = setup.outEdge(0).split();
            Block head = function.newBlock();
            setup.terminator().remove();
            setup.removeSuccessors();
            Value groups = builder.binary(Op.UDIV, nest.outer().emitRepeats(builder), LANES);
            builder.branch(builder.binary(Op.NE, groups, 0), head, resume);

            builder.moveToEnd(head);
            Instruction groupsLeft = head.addPhi(function.newRegister(Type.I64));
            List<Instruction> originals = nest.outerPhis();
            List<Instruction> phis = new ArrayList<>();
            for (Instruction original : originals) {
                phis.add(head.addPhi(like(original)));
                lanes.getFirst().put(original.result(), phis.getLast().result());
            }
            copyFront();
            copyBack();

            List<Value> following =
                    originals.stream().map(phi -> valueEntering(LANES, phi)).toList();
            Value fewer = builder.binary(Op.ADD, groupsLeft.result(), -1);
            builder.branch(builder.binary(Op.NE, fewer, 0), head, resume);
            fill(groupsLeft, groups, fewer);
            int entry = resume.outEdge(0).index();
            for (int i = 0; i < originals.size(); i++) {
                Instruction original = originals.get(i);
                Instruction resumed = resume.addPhi(like(original));
                fill(phis.get(i), original.operand(entry), following.get(i));
                fill(resumed, original.operand(entry), following.get(i));
                original.setOperand(entry, resumed.result());
            }
        }

        private void copyFront() {
            for (Instruction phi : nest.outerPhis()) {
                for (int lane = 1; lane < LANES && counters.containsKey(phi.result()); lane++) {
                    lanes.get(lane).put(phi.result(), valueEntering(lane, phi));
                }
            }
            nest.before().forEach(this::copyForAllLanes);
            Block body = function.newBlock();
            builder.jump(body);
            builder.moveToEnd(body);
            List<Instruction> phis = LoopNest.phisOf(nest.body());
            for (Instruction phi : phis) {
                defineInAllLanes(phi, _ -> body.addPhi(like(phi)));
            }
            nest.inside().forEach(this::copyForAllLanes);

            Block back = function.newBlock();
            boolean staysIfTrue = nest.inner().contains(nest.body().successor(0));
            Value condition = valueIn(0, nest.body().terminator().operand(0));
            builder.branch(condition, staysIfTrue ? body : back, staysIfTrue ? back : body);
            builder.moveToEnd(back);
            phis.forEach(this::fillInnerPhi);
        }

        private void fillInnerPhi(Instruction phi) {
            Value first = phi.operand(requireNonNull(nest.inner().entryEdge()).index());
            Value next = phi.operand(requireNonNull(nest.inner().backEdge()).index());
            for (int lane = 0; lane < (varying.contains(phi.result()) ? LANES : 1); lane++) {
                fill(
                        requireNonNull(valueIn(lane, phi.result()).definition()),
                        valueIn(lane, first),
                        valueIn(lane, next));
            }
        }

        private void copyBack() {
            for (int lane = 0; lane < LANES; lane++) {
                for (Instruction phi : nest.outerPhis()) {
                    if (!lanes.get(lane).containsKey(phi.result()))
                        lanes.get(lane).put(phi.result(), valueEntering(lane, phi));
                }
                for (Instruction instruction : nest.after()) {
                    Instruction copy = copy(lane, instruction);
                    if (copy.hasResult()) lanes.get(lane).put(instruction.result(), copy.result());
                }
            }
        }

        /// An outer phi's value at the start of a lane after the first. Unless it is a counter, the lane before must be
        /// complete.
        private Value valueEntering(int lane, Instruction phi) {
            InductionVariable counter = counters.get(phi.result());
            if (counter == null) {
                Edge back = requireNonNull(nest.outer().loop().backEdge());
                return valueIn(lane - 1, phi.operand(back.index()));
            }
            var step = (Constant) counter.step();
            return builder.binary(
                    counter.increment().op(), valueIn(0, phi.result()), Constant.of(step.type(), lane * step.low()));
        }

        private void copyForAllLanes(Instruction instruction) {
            defineInAllLanes(instruction, lane -> copy(lane, instruction));
        }

        /// What does not vary is made once, and shared.
        private void defineInAllLanes(Instruction original, IntFunction<Instruction> copier) {
            Register result = original.result();
            for (int lane = 0; lane < LANES; lane++) {
                boolean isOwn = lane == 0 || varying.contains(result);
                lanes.get(lane).put(result, isOwn ? copier.apply(lane).result() : valueIn(0, result));
            }
        }

        private Instruction copy(int lane, Instruction original) {
            Value[] operands = new Value[original.operandCount()];
            Arrays.setAll(operands, i -> valueIn(lane, original.operand(i)));
            builder.setPosition(original.position());
            return builder.insert(original.copy(original.hasResult() ? like(original) : null, operands));
        }

        private Value valueIn(int lane, Value value) {
            return lanes.get(lane).getOrDefault(value, value);
        }

        private Register like(Instruction original) {
            return function.newRegister(original.type(), original.result().name());
        }

        private static void fill(Instruction phi, Value first, Value second) {
            phi.addOperand(first);
            phi.addOperand(second);
        }
    }
}
