package dev.whet.codegen.alloc;

import dev.whet.codegen.alloc.Variable.PhiInput;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the moves that join a web's intervals to each other and feed its phis.
///
/// A variable that goes from a register to its slot can be stored there and then, or once where it is defined, after
/// which the slot stays *current* for as long as the variable lives. A phi's slot is current for nothing if its
/// operands' are. Which variables to keep current is a [MinimumCut]: so a value that changes rarely is stored when it
/// changes, and one that changes in a hot loop is stored beside the rare call that needs it.
final class Resolver {
    /// Of equally frequent stores, one at the definition is less code than several later.
    private static final float DEFINITION_BIAS = 0.99f;

    /// A store that is needed unless the variable's slot is current. It goes on `edge`, or else before `step`.
    private record Store(
            Variable variable, Move move, @Nullable Edge edge, int step) {}

    private final Timeline timeline;
    private final MoveSites sites;
    private final MinimumCut cut = new MinimumCut();
    private final List<Store> stores = new ArrayList<>();

    Resolver(Timeline timeline, MoveSites sites) {
        this.timeline = timeline;
        this.sites = sites;
    }

    void resolve(Web web) {
        for (Variable variable : web.variables) {
            for (PhiInput input : variable.inputs) {
                feedPhi(variable, input);
            }
            for (int i = 0; web.isSplit() && i < variable.segments.count(); i++) {
                joinWithinBlocks(variable, variable.segments.start(i), variable.segments.end(i));
                joinAcrossEdges(variable, variable.segments.start(i), variable.segments.end(i));
            }
        }
        if (!stores.isEmpty()) {
            placeStores(web);
            stores.clear();
        }
    }

    private void feedPhi(Variable phi, PhiInput input) {
        int to = phi.web.placeAt(phi.definedAt);
        Variable source = input.variable();
        if (source != null && source.web.equals(phi.web)) {
            joinOn(input.edge(), source, to);
        } else {
            sites.addOn(input.edge(), moveOf(input, to, phi.web.type));
        }
    }

    private Move moveOf(PhiInput input, int to, Type type) {
        Variable source = input.variable();
        return source == null
                ? Move.ofConstant(input.value(), to, type)
                : Move.of(source.web, placeLeaving(source.web, input.edge()), to, type);
    }

    private int placeLeaving(Web web, Edge edge) {
        return web.placeAt(timeline.end(edge.source()) - 1);
    }

    private void joinWithinBlocks(Variable variable, int start, int end) {
        Web web = variable.web;
        for (int point = web.nextChange(start); point < end; point = web.nextChange(point)) {
            int from = web.placeAt(point - 1);
            int to = web.placeAt(point);
            // A variable that dies at once is read from where it was.
            if (from == to || to == Move.NO_PLACE || timeline.isLabel(point) || point + 1 == end) {
                continue;
            }
            Move move = Move.of(web, from, to, web.type);
            if (to == web.spillPlace) {
                stores.add(new Store(variable, move, null, point));
            } else {
                sites.addBefore(point, move);
            }
        }
    }

    private void joinAcrossEdges(Variable variable, int start, int end) {
        for (int point = start; point < end; point = timeline.end(timeline.blockAt(point))) {
            Block block = timeline.blockAt(point);
            if (point == timeline.start(block)) {
                int to = variable.web.placeAt(point);
                for (int i = 0; i < block.predecessorCount(); i++) {
                    joinOn(block.inEdge(i), variable, to);
                }
            }
        }
    }

    private void joinOn(Edge edge, Variable variable, int to) {
        Web web = variable.web;
        int from = placeLeaving(web, edge);
        if (from == to || to == Move.NO_PLACE) {
            return;
        }
        Move move = Move.of(web, from, to, web.type);
        if (to == web.spillPlace) {
            stores.add(new Store(variable, move, edge, 0));
        } else {
            sites.addOn(edge, move);
        }
    }

    private void placeStores(Web web) {
        chooseCurrentVariables(web);
        for (Store store : stores) {
            if (isCurrent(store.variable)) {
                continue;
            }
            if (store.edge != null) {
                sites.addOn(store.edge, store.move);
            } else {
                sites.addBefore(store.step, store.move);
            }
        }
        for (Variable variable : web.variables) {
            if (cut.isChosen(variable.index) && !isDefinedInSlot(variable)) {
                storeAtDefinition(variable);
            }
        }
    }

    private void chooseCurrentVariables(Web web) {
        cut.reset(web.variables.size());
        for (Store store : stores) {
            if (!isDefinedInSlot(store.variable)) {
                cut.addGain(
                        store.variable.index,
                        store.edge != null ? timeline.frequencies.of(store.edge) : timeline.frequencyAt(store.step));
            }
        }
        for (Variable variable : web.variables) {
            if (isDefinedInSlot(variable)) {
                continue;
            }
            if (variable.inputs.isEmpty()) {
                cut.addGain(variable.index, -DEFINITION_BIAS * timeline.frequencyAt(variable.definedAt));
            }
            for (PhiInput input : variable.inputs) {
                float cost = DEFINITION_BIAS * timeline.frequencies.of(input.edge());
                Variable source = input.variable();
                if (source == null || !source.web.equals(web)) {
                    cut.addGain(variable.index, -cost);
                } else if (!isInSlotOn(input.edge(), source)) {
                    cut.connect(variable.index, source.index, cost, 0);
                }
            }
        }
        cut.solve();
    }

    private static boolean isDefinedInSlot(Variable variable) {
        return variable.web.placeAt(variable.definedAt) == variable.web.spillPlace;
    }

    private boolean isInSlotOn(Edge edge, Variable variable) {
        return isDefinedInSlot(variable) || placeLeaving(variable.web, edge) == variable.web.spillPlace;
    }

    private boolean isCurrent(Variable variable) {
        return cut.isChosen(variable.index) || isDefinedInSlot(variable);
    }

    private void storeAtDefinition(Variable variable) {
        Web web = variable.web;
        List<PhiInput> stale = new ArrayList<>();
        for (PhiInput input : variable.inputs) {
            Variable source = input.variable();
            if (source == null || !source.web.equals(web) || !(isCurrent(source) || isInSlotOn(input.edge(), source))) {
                stale.add(input);
            }
        }
        if (stale.size() == variable.inputs.size()) {
            variable.isStoredAtDefinition = true;
            return;
        }
        for (PhiInput input : stale) {
            sites.addOn(input.edge(), moveOf(input, web.spillPlace, web.type));
        }
    }
}
