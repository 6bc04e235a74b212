package dev.whet.target.x64.peephole;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleInterpreter;
import java.util.List;

/// Drops comparisons whose answer is in the condition codes already, then applies the peephole rules to each block
/// until none matches (McKeeman, "Peephole Optimization", 1965).
public final class ApplyPeepholes implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        new ReuseFlags(function).run();
        apply(new PeepholeRules(function, context.remarks()), function);
    }

    /// A pass that applies a user's rules, in the vocabulary of [PeepholeRuleSet], in the same way.
    public static Pass interpreting(List<Rule> rules) {
        var interpreter =
                new RuleInterpreter<Instruction, MachineRewriter.Argument, Form, Type>(new PeepholeRuleSet(), rules);
        return (function, context) ->
                apply(new InterpretedPeepholes(function, context.remarks(), interpreter), function);
    }

    private static void apply(MachineRewriter rules, Function function) {
        for (Block block : function.blocks()) {
            Instruction instruction = block.first();
            while (instruction != null) {
                Instruction previous = instruction.previous();
                if (rules.rewrite(instruction)) {
                    // The new code may complete a pattern that starts one instruction earlier.
                    instruction = previous == null ? block.first() : previous;
                } else {
                    instruction = instruction.next();
                }
            }
        }
    }
}
