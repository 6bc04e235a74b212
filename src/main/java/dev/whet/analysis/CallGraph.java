package dev.whet.analysis;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Who calls whom directly among a module's defined functions, and whose address is used in any other way.
public final class CallGraph {
    /// One defined function.
    public static final class Node {
        private final Function function;
        private final List<Instruction> callsMade = new ArrayList<>();
        private final List<Instruction> callsReceived = new ArrayList<>();
        private boolean addressTaken;
        private boolean recursive;
        private int nextCall;
        private int number;
        private int lowLink;
        private boolean placed;

        private Node(Function function) {
            this.function = function;
        }

        public Function function() {
            return function;
        }

        /// The calls in this function of other defined ones, or of itself.
        public List<Instruction> callsMade() {
            return callsMade;
        }

        public List<Instruction> callsReceived() {
            return callsReceived;
        }

        public boolean isAddressTaken() {
            return addressTaken;
        }

        /// Whether the function is entered only through [#callsReceived].
        public boolean hasOnlyKnownCallers() {
            return !addressTaken && function.linkage() == Symbol.Linkage.INTERNAL && !function.isRetained();
        }

        /// Whether direct calls can lead from the function back to itself.
        public boolean isRecursive() {
            return recursive;
        }
    }

    private final Map<Function, Node> nodes = new LinkedHashMap<>();
    private final List<Node> bottomUp = new ArrayList<>();
    private int visited;

    public CallGraph(Module module) {
        for (Function function : module.definedFunctions()) {
            nodes.put(function, new Node(function));
        }
        for (Node node : nodes.values()) {
            for (Block block : node.function.blocks()) {
                for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                    scan(node, instruction);
                }
            }
        }
        References.fromData(module, this::markAddressTaken);
        for (Node node : nodes.values()) {
            if (node.number == 0) {
                search(node);
            }
        }
    }

    public @Nullable Node nodeOf(@Nullable Function function) {
        return nodes.get(function);
    }

    /// Every function, after those that it calls except within a cycle.
    public List<Node> bottomUp() {
        return bottomUp;
    }

    private void scan(Node caller, Instruction instruction) {
        Node callee = instruction.op() == Op.CALL ? nodeOf(instruction.callee()) : null;
        if (callee != null) {
            caller.callsMade.add(instruction);
            callee.callsReceived.add(instruction);
        }
        for (int i = callee == null ? 0 : 1; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Address address) {
                markAddressTaken(address.symbol());
            }
        }
    }

    private void markAddressTaken(Symbol symbol) {
        if (symbol instanceof Function function && nodes.containsKey(function)) {
            nodes.get(function).addressTaken = true;
        }
    }

    /// Tarjan's search for strongly connected components, with its own stack since call chains can be long.
    private void search(Node root) {
        ArrayDeque<Node> path = new ArrayDeque<>();
        List<Node> finished = new ArrayList<>();
        enter(root, path);
        while (!path.isEmpty()) {
            Node node = path.getFirst();
            if (node.nextCall == node.callsMade.size()) {
                finished.add(path.pop());
                if (node.lowLink == node.number) {
                    placeComponent(node, finished);
                }
                continue;
            }
            Node callee =
                    requireNonNull(nodeOf(node.callsMade.get(node.nextCall).callee()));
            if (callee.number == 0) {
                enter(callee, path);
                continue;
            }
            node.nextCall++;
            if (!callee.placed) {
                node.recursive = true;
                node.lowLink = Math.min(node.lowLink, callee.lowLink);
            }
        }
    }

    private void enter(Node node, ArrayDeque<Node> path) {
        node.number = ++visited;
        node.lowLink = node.number;
        path.push(node);
    }

    private void placeComponent(Node root, List<Node> finished) {
        int start = finished.size();
        while (start > 0 && finished.get(start - 1).number >= root.number) {
            finished.get(--start).placed = true;
        }
        List<Node> component = finished.subList(start, finished.size());
        bottomUp.addAll(component);
        component.clear();
    }
}
