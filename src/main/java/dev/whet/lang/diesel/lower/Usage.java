package dev.whet.lang.diesel.lower;

import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Finds the variables that inner routines touch, and the routines that can be active more than once.
///
/// A name is usable only after its declaration, so every cycle of calls has an outermost routine, which is called from
/// within its own block. Only such a routine, and those inside it, can be entered again before they return.
final class Usage {
    private final List<RoutineBlock> blocks = new ArrayList<>();
    private final Set<Datum> shared = new HashSet<>();
    private final Set<Subprogram> reentrant = new HashSet<>();
    private final Set<Subprogram> enclosing = new HashSet<>();

    Usage(RoutineBlock program) {
        study(program);
        for (RoutineBlock block : blocks) {
            if (!isReentrant(block.routine())) continue;
            for (DieselNode inner : block.innerBlocks()) {
                reentrant.add(((RoutineBlock) inner).routine());
            }
        }
    }

    /// Every block, outer ones first.
    List<RoutineBlock> blocks() {
        return blocks;
    }

    boolean isShared(Datum variable) {
        return shared.contains(variable);
    }

    boolean isReentrant(Subprogram routine) {
        return reentrant.contains(routine);
    }

    private void study(RoutineBlock block) {
        Subprogram routine = block.routine();
        blocks.add(block);
        enclosing.add(routine);
        for (DieselNode inner : block.innerBlocks()) {
            study((RoutineBlock) inner);
        }
        for (DieselNode node : DieselShape.INSTANCE.preorder(block.body())) {
            if (!(node instanceof DieselNode.Id id)) continue;
            if (id.entity() instanceof Datum variable && !variable.owner().equals(routine)) shared.add(variable);
            if (id.entity() instanceof Subprogram callee && enclosing.contains(callee)) reentrant.add(callee);
        }
        enclosing.remove(routine);
    }
}
