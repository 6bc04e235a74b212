package dev.whet.opt.global;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.Relation;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the branches above a block say about registers, gathered in a preorder walk of the dominator tree.
final class BranchFacts {
    private static final int MAX_FACTS_TRIED = 6;

    /// A relation that holds in every block that `scope` dominates.
    private record Fact(
            Relation relation, Block scope, @Nullable Fact older) {}

    private final Dominators dominators;
    private @Nullable Fact[] facts;

    BranchFacts(Function function) {
        dominators = Dominators.of(function);
        facts = new Fact[function.registerCount()];
    }

    void enter(Block block) {
        Edge entry = onlyEntry(block);
        Relation relation = entry == null ? null : Relation.on(entry);
        if (relation != null) {
            add(relation, block, 0);
        }
    }

    /// The one way into all that the block dominates. Back edges do not count, so a loop's guard holds inside it.
    private @Nullable Edge onlyEntry(Block block) {
        Edge entry = null;
        for (int i = 0; i < block.predecessorCount(); i++) {
            if (dominators.dominates(block, block.predecessor(i))) continue;
            if (entry != null) return null;
            entry = block.inEdge(i);
        }
        return entry;
    }

    private void add(Relation relation, Block scope, int depth) {
        record(relation, scope);
        record(relation.swapped(), scope);
        // `a & b != 0` says that neither is zero, and `a | b == 0` that both are.
        boolean nonZero = relation.op() == Op.NE;
        Instruction logic = relation.left().definedBy(nonZero ? Op.AND : Op.OR);
        boolean testsZero = (nonZero || relation.op() == Op.EQ)
                && relation.right() instanceof Constant constant
                && constant.isZero();
        if (logic != null && testsZero && depth < 2) {
            add(Relation.of(logic.operand(0), nonZero), scope, depth + 1);
            add(Relation.of(logic.operand(1), nonZero), scope, depth + 1);
        }
    }

    private void record(Relation relation, Block scope) {
        if (relation.left() instanceof Register register) {
            if (register.id() >= facts.length) {
                facts = Arrays.copyOf(facts, register.id() * 2 + 1);
            }
            facts[register.id()] = new Fact(relation, scope, newestAbout(register, scope));
        }
    }

    /// Drops the facts whose scope the walk has left; those that remain all hold in `block`.
    private @Nullable Fact newestAbout(Value value, Block block) {
        if (!(value instanceof Register register) || register.id() >= facts.length) {
            return null;
        }
        Fact fact = facts[register.id()];
        while (fact != null && !dominators.dominates(fact.scope, block)) {
            fact = fact.older;
            facts[register.id()] = fact;
        }
        return fact;
    }

    /// The newest few relations that hold in `block` and have the value on their left.
    List<Relation> about(Value value, Block block) {
        Fact fact = newestAbout(value, block);
        if (fact == null) {
            return List.of();
        }
        List<Relation> relations = new ArrayList<>();
        for (; fact != null && relations.size() < MAX_FACTS_TRIED; fact = fact.older) {
            relations.add(fact.relation);
        }
        return List.copyOf(relations);
    }

    /// The constant that the value is known to equal in `block`.
    @Nullable
    Constant constantOf(Value value, Block block) {
        Fact fact = newestAbout(value, block);
        return fact != null && fact.relation.op() == Op.EQ && fact.relation.right() instanceof Constant constant
                ? constant
                : null;
    }

    /// Whether the condition holds in `block`, as 0 or 1, if that is known.
    @Nullable
    Constant decide(Value condition, Block block) {
        Relation query = Relation.of(condition, true);
        for (Relation relation : about(query.left(), block)) {
            Constant answer = relation.decide(query.op(), query.left(), query.right());
            if (answer != null) {
                return answer;
            }
        }
        return null;
    }
}
