import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.pipeline.Plugin;
import dev.whet.pipeline.Stages;
import dev.whet.pipeline.UserStage;
import dev.whet.tree.Capture;
import dev.whet.tree.Pattern;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeRule;

/// Replaces a sum of two integers in a DIESEL program by its value.
public final class FoldSums implements Plugin {
    @Override
    public void extend(Stages stages) {
        Capture<Literal> left = Capture.named("left");
        Capture<Literal> right = Capture.named("right");
        Pattern<Literal> integer = Pattern.of(Literal.class).ofKind(DieselKind.INTEGER);
        Pattern<DieselNode> sum = DieselShape.node(DieselKind.ADD).children(integer.as(left), integer.as(right));

        TreeRule<DieselNode> fold = sum.rewrite("fold-sum", match -> {
            long value = match.get(left).bits() + match.get(right).bits();
            return Literal.integer(value, match.node().position());
        });

        Transform<DieselNode> folding = Transform.of(DieselShape.INSTANCE, fold).bottomUp();
        stages.addAfter("tree", UserStage.onTree("fold-sums", "add up constants", folding));
    }
}
