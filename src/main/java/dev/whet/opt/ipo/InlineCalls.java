package dev.whet.opt.ipo;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.CallGraph;
import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Heat;
import dev.whet.analysis.References;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Function.Attribute;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.opt.ModulePass;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.global.EliminateDeadCode;
import dev.whet.opt.global.NumberValues;
import dev.whet.opt.global.ReplaceAggregates;
import dev.whet.opt.global.SimplifyControlFlow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Replaces calls by the bodies of their callees (Scheifler, "An Analysis of Inline Substitution for a Structured
/// Programming Language", 1977).
///
/// Works bottom-up, so a callee has had its own calls inlined and been tidied before it is measured. A call is inlined
/// when the code grows by less than a limit that depends on how often the call runs, or when it is the only call of an
/// internal function. Only a definition that is sure to be the one that runs is used.
public final class InlineCalls implements ModulePass {
    private static final int GROWTH = 12;
    private static final int GROWTH_IF_DECLARED_INLINE = 70;
    private static final int GROWTH_IN_LOOP = 60;
    private static final int GROWTH_IF_MEASURED_HOT = 250;
    private static final int MAX_CALLER_SIZE = 5_000;
    /// Larger functions are not worth tidying yet: at most one call of them will be inlined.
    private static final int MAX_TIDIED_SIZE = 400;
    /// Recursive functions pay for each byte of frame at every level.
    private static final int FRAME_GROWTH_IF_RECURSIVE = 256;

    private static final int FRAME_GROWTH = 4_096;
    private static final float COLD = 0.02f;
    private static final float HOT = 2;

    private static final List<Pass> TIDY =
            List.of(new SimplifyControlFlow(), new ReplaceAggregates(), new NumberValues(), new EliminateDeadCode());

    /// @param frequency for each call of the caller; zero if the call is cold
    /// @param isHot whether a profile shows that it matters
    private record Site(Instruction call, float frequency, boolean isHot) {}

    @Override
    public void run(Module module, PassContext context) {
        var inliner = new Inliner(new CallGraph(module), context);
        References.fromData(module, symbol -> {
            if (symbol instanceof Label label) inliner.labelledInData.add(label.function());
        });
        inliner.run();
    }

    private static final class Inliner {
        private final CallGraph graph;
        private final PassContext context;
        /// The functions that are finished, and so can be inlined.
        private final Map<Function, InlineSummary> summaries = new HashMap<>();

        private final Map<Function, Integer> callCounts = new HashMap<>();
        private final Set<Function> labelledInData = new HashSet<>();
        private int callerSize;
        private long frameRoom;

        Inliner(CallGraph graph, PassContext context) {
            this.graph = graph;
            this.context = context;
            for (CallGraph.Node node : graph.bottomUp()) {
                callCounts.put(node.function(), node.callsReceived().size());
            }
        }

        void run() {
            for (CallGraph.Node node : graph.bottomUp()) {
                Function function = node.function();
                if (inlineInto(node)) {
                    tidy(node);
                }
                InferAttributes.infer(function);
                if (node.isRecursive()) {
                    unrollRecursion(function);
                }
                summaries.put(function, InlineSummary.of(function));
            }
        }

        private void unrollRecursion(Function function) {
            for (Instruction copied : UnrollRecursion.unroll(function, InlineSummary.of(function))) {
                countCall(copied.callee(), 1);
            }
            function.removeUnreachableBlocks();
        }

        private void tidy(CallGraph.Node node) {
            Function function = node.function();
            function.removeUnreachableBlocks();
            if (callerSize <= MAX_TIDIED_SIZE && !node.callsReceived().isEmpty()) {
                for (Pass pass : TIDY) {
                    pass.run(function, context);
                }
            }
        }

        private boolean inlineInto(CallGraph.Node caller) {
            Function function = caller.function();
            if (caller.callsMade().isEmpty()) {
                return false;
            }
            callerSize = InlineSummary.of(function).size();
            frameRoom = caller.isRecursive() ? FRAME_GROWTH_IF_RECURSIVE : FRAME_GROWTH;
            boolean changed = false;
            // Later calls go first, so that splitting a block never moves the same instructions twice.
            for (Site site : choose(caller).reversed()) {
                if (!context.remarks().allowsChange()) {
                    break;
                }
                Function callee = requireNonNull(site.call.callee());
                context.remarks().applied(site.call, "inlined '%s'", callee.name());
                countCall(callee, -1);
                for (Instruction copied : BodyCopier.inline(site.call, callee)) {
                    countCall(copied.callee(), 1);
                }
                retireIfUnused(callee);
                changed = true;
            }
            return changed;
        }

        /// The calls to inline, in program order. The most frequent have first claim on the caller's room.
        private List<Site> choose(CallGraph.Node caller) {
            Frequencies frequencies = Frequencies.of(caller.function());
            List<Site> sites = new ArrayList<>();
            for (Instruction call : caller.callsMade()) {
                Block block = call.block();
                boolean isHot = Heat.isHot(block);
                boolean isCold = !isHot && (frequencies.isCold(block) || Heat.neverRan(block));
                sites.add(new Site(call, isCold ? 0 : frequencies.of(block), isHot));
            }
            List<Site> hottestFirst = new ArrayList<>(sites);
            hottestFirst.sort((first, second) -> Float.compare(second.frequency, first.frequency));
            Set<Instruction> chosen = new HashSet<>();
            boolean returnsTwice = caller.function().callsReturnsTwice();
            for (Site site : hottestFirst) {
                Function callee = requireNonNull(site.call.callee());
                String refusal = refusal(site, callee, returnsTwice);
                if (refusal == null) {
                    chosen.add(site.call);
                    InlineSummary summary = requireNonNull(summaries.get(callee));
                    callerSize += summary.size();
                    frameRoom -= summary.frameBytes();
                } else {
                    context.remarks().missed(site.call, "did not inline '%s' because %s", callee.name(), refusal);
                }
            }
            sites.removeIf(site -> !chosen.contains(site.call));
            return sites;
        }

        private @Nullable String refusal(Site site, Function callee, boolean callerReturnsTwice) {
            InlineSummary summary = summaries.get(callee);
            if (summary == null) {
                return "the call is recursive";
            }
            if (summary.obstacle() != null) {
                return summary.obstacle();
            }
            // Copies of labels can be neither those that data names, nor among the targets of the caller's jump.
            if (!callee.labels().isEmpty()
                    && (labelledInData.contains(callee)
                            || !site.call.block().function().labels().isEmpty())) {
                return "it takes the address of a label";
            }
            if (callee.has(Attribute.NO_INLINE)) {
                return "it is marked noinline";
            }
            if (!callee.module().hasExactDefinition(callee)) {
                return "the linker may replace it";
            }
            if (!site.call.signature().matches(callee.signature())) {
                return "the call does not match its parameters";
            }
            if (callee.has(Attribute.ALWAYS_INLINE)) {
                return null;
            }
            return callerReturnsTwice ? "the caller uses setjmp" : refusalByCost(site, callee, summary);
        }

        private @Nullable String refusalByCost(Site site, Function callee, InlineSummary summary) {
            if (summary.size() <= InlineSummary.sizeOf(site.call) + 2 && summary.frameBytes() <= 64) {
                return null;
            }
            if (summary.callsItself()) {
                return "only its first level would be inlined";
            }
            if (callerSize + summary.size() > MAX_CALLER_SIZE) {
                return "the caller is too large";
            }
            if (summary.frameBytes() > Math.max(frameRoom, 32)) {
                return "the caller's frame would grow too much";
            }
            if (site.frequency <= 0) {
                return "the call rarely runs";
            }
            if (isOnlyCall(callee)) {
                return null;
            }
            int limit = allowedGrowth(site) + (callee.has(Attribute.INLINE) ? GROWTH_IF_DECLARED_INLINE : 0);
            return summary.size() - InlineSummary.savings(site.call, callee) > limit ? "it is too large" : null;
        }

        private static int allowedGrowth(Site site) {
            if (site.isHot) {
                return GROWTH_IF_MEASURED_HOT;
            }
            boolean seemsHot =
                    site.frequency >= HOT && !Heat.isMeasured(site.call.block().function());
            return (site.frequency < COLD ? 0 : GROWTH) + (seemsHot ? GROWTH_IN_LOOP : 0);
        }

        private boolean isOnlyCall(Function callee) {
            return requireNonNull(graph.nodeOf(callee)).hasOnlyKnownCallers()
                    && callCounts.getOrDefault(callee, 0) == 1;
        }

        private void countCall(@Nullable Function callee, int change) {
            if (callee != null) {
                callCounts.merge(callee, change, Integer::sum);
            }
        }

        /// Stops counting the calls in a function that nothing calls any more.
        private void retireIfUnused(Function callee) {
            if (!requireNonNull(graph.nodeOf(callee)).hasOnlyKnownCallers()
                    || callCounts.getOrDefault(callee, 0) != 0) {
                return;
            }
            for (Block block : callee.blocks()) {
                for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                    countCall(instruction.callee(), -1);
                }
            }
        }
    }
}
