package dev.whet.opt.count;

import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Reorders a sum or a product so that the operands which change least often are combined first.
///
///     loop: t = base + i; u = t - offset     =>     loop: t = base - offset; u = t + i
///
/// Only a tree whose inner results have no other use and lie in one block is touched, and it gets no more operations
/// than it had. Partial redundancy elimination can then take the invariant part out of the loop.
final class Regrouping {
    private static final int MAX_OPERATIONS = 32;

    /// @param rank the number of loops around the tree in which the value changes
    private record Leaf(Value value, boolean negative, int rank) {}

    private final Instruction root;
    private final Loops loops;
    private final boolean product;
    private final List<Instruction> operations = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private int constant;

    private Regrouping(Instruction root, Loops loops) {
        this.root = root;
        this.loops = loops;
        product = root.op() == Op.MUL;
        constant = product ? 1 : 0;
    }

    static void run(Function function, PassContext context) {
        Loops loops = Loops.of(function);
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (isArithmetic(instruction) && !isInner(instruction)) {
                    new Regrouping(instruction, loops).regroup(context);
                }
            }
        }
    }

    private static boolean isArithmetic(Instruction instruction) {
        Op op = instruction.op();
        return instruction.type() == Type.I32 && (op == Op.ADD || op == Op.SUB || op == Op.MUL);
    }

    private static boolean isInner(Instruction instruction) {
        Use use = instruction.result().firstUse();
        return use != null
                && use.next() == null
                && isArithmetic(use.user())
                && (use.user().op() == Op.MUL) == (instruction.op() == Op.MUL)
                && use.block().equals(instruction.block());
    }

    private void collect(Instruction operation, boolean negative) {
        operations.add(operation);
        for (int i = 0; i < 2; i++) {
            Value operand = operation.operand(i);
            boolean subtracted = negative != (i == 1 && operation.op() == Op.SUB);
            Instruction inner = operand.definition();
            if (operand instanceof Constant number) {
                int value = (int) number.low();
                constant = product ? constant * value : constant + (subtracted ? -value : value);
            } else if (inner != null && isArithmetic(inner) && isInner(inner) && operations.size() < MAX_OPERATIONS) {
                collect(inner, subtracted);
            } else {
                leaves.add(new Leaf(operand, subtracted, rankOf(operand)));
            }
        }
    }

    private int rankOf(Value value) {
        Loop loop = loops.innermostAround(root.block());
        while (loop != null && !loop.defines(value)) {
            loop = loop.parent();
        }
        return loop == null ? 0 : loop.depth();
    }

    private void regroup(PassContext context) {
        collect(root, false);
        if (operations.size() < 2 || leaves.isEmpty()) {
            return;
        }
        leaves.sort(Comparator.comparingInt(Leaf::rank));
        int depth = loops.depth(root.block());
        if (constant != (product ? 1 : 0)) {
            boolean negative = !product && constant < 0;
            Constant size = Constant.i32(negative ? -constant : constant);
            if (!context.costs().hasConstant(size)) {
                return;
            }
            leaves.add(leaves.getFirst().rank < depth ? 1 : leaves.size(), new Leaf(size, negative, 0));
        }
        boolean shorter = leaves.size() <= operations.size();
        boolean hasInvariantPart = leaves.size() > 2 && leaves.get(0).rank < depth && leaves.get(1).rank < depth;
        if ((shorter || hasInvariantPart) && !leaves.stream().allMatch(Leaf::negative)) {
            context.remarks().applied(root, "regrouped the operands");
            rebuild();
        }
    }

    private void rebuild() {
        Builder builder = Builder.before(root);
        Value total = leaves.getFirst().value;
        boolean negative = leaves.getFirst().negative;
        for (Leaf leaf : leaves.subList(1, leaves.size())) {
            if (leaf.negative == negative) {
                total = builder.binary(product ? Op.MUL : Op.ADD, total, leaf.value);
            } else {
                total = negative
                        ? builder.binary(Op.SUB, leaf.value, total)
                        : builder.binary(Op.SUB, total, leaf.value);
                negative = false;
            }
        }
        if (total instanceof Register register && register.name() == null) {
            register.setName(root.result().name());
        }
        root.result().replaceUsesWith(total);
        operations.forEach(Instruction::remove);
    }
}
