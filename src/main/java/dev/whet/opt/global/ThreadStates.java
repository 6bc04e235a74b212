package dev.whet.opt.global;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.RegionCopier;
import dev.whet.opt.SsaRepair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Turns a state machine's variable into control flow: a path that sets the state goes straight to that state's case.
///
///     loop: c = *p++; switch s { A: s = B; ... }     =>     A: ...; c = *p++; goto B
///
/// The blocks from where the state is chosen down to the switch are copied for each state, and the copy of the switch
/// becomes a jump (Bodik, Gupta and Soffa, "Interprocedural Conditional Branch Elimination", 1997). The loop ends up
/// with several entries, so this comes after the loop passes.
public final class ThreadStates implements Pass {
    private static final int MAX_PATH_BLOCKS = 6;
    private static final int MAX_PATH_SIZE = 24;
    private static final int MAX_GROWTH = 400;

    /// Edges into the first block of `path` for which the switch at its end takes the same out-edge.
    private record Route(List<Block> path, int successor, List<Edge> entries) {}

    @Override
    public void run(Function function, PassContext context) {
        List<Route> routes = new ArrayList<>();
        Set<Block> claimed = new HashSet<>();
        for (Block block : function.blocks()) {
            if (block.terminator().op() == Op.SWITCH && Loops.of(function).depth(block) > 0) {
                routes.addAll(claim(new Search(block).run(), claimed));
            }
        }
        for (Route route : routes) {
            Block dispatch = route.path.getLast();
            context.remarks().applied(dispatch.terminator(), "skipped this switch on a path that sets its state");
            requireNonNull(RegionCopier.copy(route.path, route.entries).get(dispatch))
                    .keepOnlySuccessor(route.successor);
        }
        if (!routes.isEmpty()) {
            SsaRepair.run(function);
            SimplifyControlFlow.simplify(function);
        }
    }

    /// One switch's routes, unless they cost too much or would disturb another's.
    private static List<Route> claim(List<Route> routes, Set<Block> claimed) {
        Set<Block> blocks = new HashSet<>();
        int growth = 0;
        for (Route route : routes) {
            blocks.addAll(route.path);
            growth += size(route.path);
        }
        if (growth > MAX_GROWTH || !Collections.disjoint(blocks, claimed)) {
            return List.of();
        }
        claimed.addAll(blocks);
        return routes;
    }

    private static int size(List<Block> path) {
        int size = 0;
        for (Block block : path) {
            size += RegionCopier.size(block) + 1;
        }
        return size;
    }

    /// Follows the state back from one switch, through phis.
    private static final class Search {
        private final Block dispatch;
        private final Value state;
        private final List<Route> routes = new ArrayList<>();
        private final Set<Instruction> seen = new HashSet<>();
        private boolean setsConstant;

        Search(Block dispatch) {
            this.dispatch = dispatch;
            this.state = dispatch.terminator().operand(0);
        }

        List<Route> run() {
            follow(state, dispatch, List.of());
            return setsConstant ? routes : List.of();
        }

        /// @param value the state at the end of `block`, from which `rest` leads to the switch
        private void follow(Value value, Block block, List<Block> rest) {
            Instruction phi = value.definedBy(Op.PHI);
            List<Block> path = phi == null || !seen.add(phi) ? null : extend(rest, block, phi.block());
            if (phi == null || path == null) {
                return;
            }
            Map<Integer, Route> bySuccessor = new TreeMap<>();
            for (int i = 0; i < phi.operandCount(); i++) {
                Edge edge = phi.block().inEdge(i);
                int successor = successorFor(phi.operand(i), edge.source());
                if (successor < 0) {
                    follow(phi.operand(i), edge.source(), path);
                } else {
                    bySuccessor
                            .computeIfAbsent(successor, _ -> new Route(path, successor, new ArrayList<>()))
                            .entries
                            .add(edge);
                }
            }
            routes.addAll(bySuccessor.values());
        }

        /// The switch's out-edge for a value at the end of `block`, or -1. An unchanged state stays in its case.
        private int successorFor(Value value, Block block) {
            if (value instanceof Constant constant) {
                setsConstant = true;
                return SimplifyControlFlow.successorFor(dispatch.terminator(), constant);
            }
            Dominators dominators = Dominators.of(block.function());
            for (int i = 0; value.equals(state) && i < dispatch.successorCount(); i++) {
                Block arm = dispatch.successor(i);
                if (arm.predecessorCount() == 1 && dominators.dominates(arm, block)) {
                    return i;
                }
            }
            return -1;
        }

        /// Puts the only way from `top` down to `bottom` in front of `rest`; null if the result cannot be copied.
        private static @Nullable List<Block> extend(List<Block> rest, Block bottom, Block top) {
            List<Block> path = new ArrayList<>(rest);
            for (Block block = bottom;
                    !path.contains(block) && RegionCopier.canCopy(block);
                    block = block.predecessor(0)) {
                path.addFirst(block);
                if (block.equals(top)) {
                    return size(path) <= MAX_PATH_SIZE && hasNoShortcuts(path) ? path : null;
                }
                if (block.predecessorCount() != 1 || path.size() >= MAX_PATH_BLOCKS) {
                    break;
                }
            }
            return null;
        }

        /// Another edge between the path's blocks would bring another state into the copy.
        private static boolean hasNoShortcuts(List<Block> path) {
            int inner = 0;
            for (Block block : path) {
                for (int i = 0; i < block.successorCount(); i++) {
                    inner += path.indexOf(block.successor(i)) > 0 ? 1 : 0;
                }
            }
            return inner == path.size() - 1;
        }
    }
}
