package dev.whet.target.x64.frame;

import dev.whet.codegen.Allocation;
import dev.whet.codegen.Constraints;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Opcode;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.InlineCode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.Reg;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Frees the paths that return early from callee-saved registers and spill slots, so that they need no prologue.
///
///     mov %rdi, %rbx; test %rbx, %rbx; je out     =>     test %rdi, %rdi; je out; mov %rdi, %rbx
///
/// It follows the tree of blocks that only the entry leads to, and *defers* each move to such a place: readers take the
/// move's source instead, and the move itself goes on the edges that leave the tree. A small returning block that other
/// paths share is copied into the tree. Nothing changes unless some path then returns without a frame.
final class ExposeEarlyExits {
    private static final int MAX_BLOCKS = 12;
    private static final int MAX_INSTRUCTIONS = 16;
    private static final int MAX_COPIED_INSTRUCTIONS = 6;

    /// These carry no argument, so each is free until the path writes to it.
    private static final long SPARE_REGISTERS = Reg.R10.bit() | Reg.R11.bit();

    /// A move that has been put off.
    private record Deferred(Register to, Value from) {}

    /// What becomes of an instruction that stays in its block.
    private record Rewritten(Instruction original, @Nullable Register result, List<Value> operands) {}

    /// A block of the tree: its new contents, the state at its end, and those of its successors that are in the tree.
    private static final class Node {
        final Block block;
        final List<Rewritten> contents = new ArrayList<>();
        final List<Deferred> deferred = new ArrayList<>();
        final Map<Edge, Node> children = new HashMap<>();
        long written;

        Node(Block block, @Nullable Node parent) {
            this.block = block;
            if (parent != null) {
                deferred.addAll(parent.deferred);
                written = parent.written;
            }
        }
    }

    private final Function function;
    private final Allocation allocation;
    private final FrameNeeds needs;
    private final Constraints constraints = new Constraints();
    private int visited;

    ExposeEarlyExits(Function function, FrameNeeds needs) {
        this.function = function;
        this.allocation = Allocation.of(function);
        this.needs = needs;
    }

    void run() {
        Node root = function.entry().successorCount() == 0 ? null : plan(function.entry(), null);
        if (root == null) return;
        apply(root, root.block);
        function.removeUnreachableBlocks();
    }

    /// The block as part of the tree, or null if it cannot lead to a return without a frame.
    private @Nullable Node plan(Block block, @Nullable Node parent) {
        boolean shared = block.predecessorCount() > 1;
        if (++visited > MAX_BLOCKS || block.successorCount() > (shared ? 0 : 2)) return null;
        Node node = new Node(block, parent);
        int room = shared ? MAX_COPIED_INSTRUCTIONS : MAX_INSTRUCTIONS;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (--room < 0 || !add(instruction, node)) return null;
        }
        for (int i = 0; i < block.successorCount(); i++) {
            Node child = plan(block.successor(i), node);
            if (child != null) node.children.put(block.outEdge(i), child);
        }
        Opcode end = block.terminator().opcode();
        return end == Pseudo.RETURN || end == Pseudo.TAIL_CALL || !node.children.isEmpty() ? node : null;
    }

    /// Adds an instruction to the node in a form that needs no frame, or says that there is none.
    private boolean add(Instruction instruction, Node node) {
        if (FrameNeeds.isCall(instruction) || instruction.opcode() == Pseudo.JUMP_INDIRECT) return false;
        // A template may name any register itself, so its operands have to stay where they are.
        if (instruction.opcode() instanceof InlineCode) return false;
        // First, since a register that is destroyed early, like a division's rdx, cannot stand in for an operand.
        if (!overwrite(constraints.load(instruction).clobbered(), node)) return false;

        boolean isCopy = instruction.op() == Op.COPY;
        List<Value> operands = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            Value source = sourceOf(operand, node);
            boolean becameConstant = operand instanceof Register && !(source instanceof Register);
            if (needs.isNeededBy(source) || (becameConstant && !isCopy)) return false;
            operands.add(source);
        }

        Register result = instruction.hasResult() ? instruction.result() : null;
        if (result != null && needs.isNeededBy(result)) {
            if (isCopy && isDeferrable(result, operands.getFirst())) return defer(result, operands.getFirst(), node);
            long spare = SPARE_REGISTERS & ~node.written;
            if (spare == 0 || constraints.tied() != Constraints.NONE || !allocation.isPhysical(result)) return false;
            Register standIn = allocation.register(Long.numberOfTrailingZeros(spare), result.type());
            node.written |= Long.lowestOneBit(spare);
            defer(allocation.register(allocation.placeOf(result), Type.I64), retyped(standIn, Type.I64), node);
            result = standIn;
        } else if (result != null) {
            if (isCopy && allocation.samePlace(result, operands.getFirst())) return true;
            if (!overwrite(1L << allocation.placeOf(result), node)) return false;
        }
        node.contents.add(new Rewritten(instruction, result, operands));
        return true;
    }

    private boolean isDeferrable(Register to, Value from) {
        return from instanceof Register || allocation.isPhysical(to);
    }

    private boolean defer(Register to, Value from, Node node) {
        node.deferred.removeIf(move -> allocation.samePlace(move.to(), to));
        return node.deferred.add(new Deferred(to, from));
    }

    /// Notes that registers change. A deferred move cannot outlive its source, unless the function is about to return.
    private boolean overwrite(long registers, Node node) {
        node.written |= registers;
        boolean lost = node.deferred.removeIf(
                move -> move.from() instanceof Register && (registers >>> allocation.placeOf(move.from()) & 1) != 0);
        return !lost || node.block.successorCount() == 0;
    }

    private Value sourceOf(Value operand, Node node) {
        for (Deferred move : node.deferred) {
            if (allocation.samePlace(move.to(), operand)) return retyped(move.from(), operand.type());
        }
        return operand;
    }

    private Value retyped(Value value, Type type) {
        return value instanceof Register ? allocation.register(allocation.placeOf(value), type) : value;
    }

    private void apply(Node node, Block block) {
        for (Instruction old = block.first(); old != null; old = old.next()) {
            old.remove();
        }
        for (Rewritten next : node.contents) {
            Value[] operands = next.operands().toArray(new Value[0]);
            block.append(next.original().copy(next.result(), operands));
        }
        for (int i = 0; i < block.successorCount(); i++) {
            Edge edge = block.outEdge(i);
            Node child = node.children.get(edge);
            if (child == null) makeDeferredMoves(node, edge);
            else apply(child, edge.target().predecessorCount() == 1 ? edge.target() : detach(edge));
        }
    }

    /// Leads the edge to a new block that has no successors.
    private Block detach(Edge edge) {
        Block own = function.newBlock();
        edge.redirect(own);
        return own;
    }

    private static void makeDeferredMoves(Node node, Edge edge) {
        if (node.deferred.isEmpty()) return;
        Block block = edge.target().predecessorCount() == 1 ? edge.target() : edge.split();
        Builder builder = Builder.before(block.firstAfterPhis());
        for (Deferred move : node.deferred) {
            builder.assign(move.to(), move.from());
        }
    }
}
