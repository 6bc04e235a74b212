package dev.whet.opt.local;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleInterpreter;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/// Applies a user's rules to each pure instruction, and then to what they made, until none matches.
///
/// Whet takes the user's word that a rule is right, but not that it is well typed or that it settles.
public final class ApplyRules implements Pass {
    private final RuleInterpreter<Instruction, Value, Op, Type> interpreter;

    /// Takes rules in the vocabulary of [AlgebraRuleSet].
    public ApplyRules(List<Rule> rules) {
        this.interpreter = new RuleInterpreter<>(new AlgebraRuleSet(), rules);
    }

    @Override
    public void run(Function function, PassContext context) {
        var rules = new InterpretedAlgebra(function, context, interpreter);
        Deque<Value> abandoned = new ArrayDeque<>();
        for (Block block : function.reversePostorder()) {
            Instruction original = block.first();
            while (original != null) {
                Instruction following = original.next();
                settle(original, rules, abandoned);
                original = following;
            }
        }
        removeUnused(abandoned);
    }

    private static void settle(Instruction original, InterpretedAlgebra rules, Deque<Value> abandoned) {
        Block block = original.block();
        Instruction end = original.next();
        rules.recent().progressed();
        Instruction instruction = original;
        while (instruction != null && instruction != end) {
            Instruction previous = instruction.previous();
            Value replacement = null;
            if (instruction.op().isPure()) {
                Simplifier.moveConstantRight(instruction);
                replacement = rules.rewrite(instruction);
            }
            if (replacement == null) {
                instruction = instruction.next();
            } else {
                Collections.addAll(abandoned, instruction.operands());
                instruction.replaceWith(replacement);
                instruction = previous == null ? block.first() : previous.next();
            }
        }
    }

    /// Deletes the inner operations of matched patterns, unless something else needs them.
    private static void removeUnused(Deque<Value> abandoned) {
        while (!abandoned.isEmpty()) {
            Instruction definition = abandoned.pop().definition();
            if (definition != null
                    && definition.isInBlock()
                    && definition.op().isPure()
                    && !definition.result().isUsed()) {
                Collections.addAll(abandoned, definition.operands());
                definition.remove();
            }
        }
    }
}
