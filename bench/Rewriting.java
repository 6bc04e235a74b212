import dev.whet.lang.diesel.DieselVocabulary;
import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.lang.diesel.tree.DieselType;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleParser;
import dev.whet.rules.TreeRewriter;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import dev.whet.tree.Capture;
import dev.whet.tree.Pattern;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeRule;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/// Rewrites random DIESEL expressions to a fixed point by 50 rules, written once as Java patterns and once in the rule
/// language, and checks that both give the same tree. Each rule takes `x op n` to `x op (n - 1)` or, if `n` is odd, to
/// `x`, so that what one rule makes sets off another.
final class Rewriting {
    private static final DieselShape SHAPE = DieselShape.INSTANCE;
    private static final List<String> OPCODES = List.of("add", "sub", "mul", "and", "or");
    private static final List<DieselKind> KINDS =
            List.of(DieselKind.ADD, DieselKind.SUB, DieselKind.MULT, DieselKind.AND, DieselKind.OR);
    private static final int CONSTANTS = 10;
    private static final int RUNS = 3;

    private long rewrites;

    static void main() {
        new Rewriting().run();
    }

    private void run() {
        UnaryOperator<DieselNode> patterns = byPatterns();
        UnaryOperator<DieselNode> rules = byRules();
        System.out.printf("%-9s %9s %9s %12s %12s%n", "tree", "nodes", "rewrites", "patterns ms", "rules ms");
        for (boolean deep : List.of(false, true)) {
            for (int size = 250_000; size <= 1_000_000; size *= 2) {
                var random = new SplittableRandom(1);
                DieselNode tree = deep ? chain(size / 2, random) : balanced(size / 2, random);
                DieselNode expected = rules.apply(tree);
                rewrites = 0;
                if (!SHAPE.areSame(expected, patterns.apply(tree))) throw new AssertionError("the results differ");
                System.out.printf(
                        "%-9s %9d %9d %12d %12d%n",
                        deep ? "chain" : "balanced", size + 1, rewrites, best(patterns, tree), best(rules, tree));
            }
        }
    }

    private UnaryOperator<DieselNode> byPatterns() {
        Capture<DieselNode> x = Capture.named("x");
        Pattern<DieselNode> operand = Pattern.of(DieselNode.class).as(x);
        List<TreeRule<DieselNode>> rules = new ArrayList<>();
        for (DieselKind kind : KINDS) {
            for (long n = 1; n <= CONSTANTS; n++) {
                long lower = n - 1;
                Pattern<Literal> constant = Pattern.of(Literal.class).with("value", Literal::bits, Pattern.equalTo(n));
                Pattern<DieselNode> pattern = kind == DieselKind.SUB
                        ? DieselShape.node(kind).children(operand, constant)
                        : DieselShape.node(kind).childrenInEitherOrder(operand, constant);
                rules.add(pattern.rewrite(
                        kind + "-" + n,
                        match -> lower % 2 == 0 ? match.get(x) : operation(kind, match.get(x), Literal.integer(lower, 0))));
            }
        }
        return Transform.of(SHAPE, rules).toFixedPoint().onRewrite((_, _, _) -> rewrites++)::apply;
    }

    private static UnaryOperator<DieselNode> byRules() {
        var text = new StringBuilder("whet-rules 1\n");
        for (String opcode : OPCODES) {
            for (int n = 1; n <= CONSTANTS; n++) {
                String replacement = n % 2 == 1 ? "x" : "(" + opcode + " x " + (n - 1) + ")";
                text.append(opcode + "-" + n + ": (" + opcode + " x " + n + ") => " + replacement + "\n");
            }
        }
        var language = new DieselVocabulary();
        var parser = new RuleParser(language, new Diagnostics(new Sources(), System.err::print));
        List<Rule> rules = parser.parse(SourceFile.of("bench.rules", text.toString()));
        return tree -> TreeRewriter.rewrite(language, rules, tree, (_, _, _) -> {});
    }

    private static DieselNode balanced(int operations, SplittableRandom random) {
        if (operations == 0) return leaf(random);
        int left = operations / 2;
        return operation(anyKind(random), balanced(left, random), balanced(operations - 1 - left, random));
    }

    private static DieselNode chain(int operations, SplittableRandom random) {
        DieselNode tree = leaf(random);
        for (int i = 0; i < operations; i++) tree = operation(anyKind(random), tree, leaf(random));
        return tree;
    }

    /// A third of the leaves are constants that some rule is about.
    private static DieselNode leaf(SplittableRandom random) {
        return Literal.integer(1 + random.nextInt(3 * CONSTANTS), 0);
    }

    private static DieselKind anyKind(SplittableRandom random) {
        return KINDS.get(random.nextInt(KINDS.size()));
    }

    private static DieselNode operation(DieselKind kind, DieselNode left, DieselNode right) {
        return DieselNode.typed(kind, DieselType.INTEGER, 0, left, right);
    }

    private static long best(UnaryOperator<DieselNode> rewriter, DieselNode tree) {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = processorMillis();
            rewriter.apply(tree);
            best = Math.min(best, processorMillis() - start);
        }
        return best;
    }

    /// That of the whole process, so the collector counts, and other work on the machine does not.
    private static long processorMillis() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }
}
