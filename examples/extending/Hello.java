import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.pipeline.Plugin;
import dev.whet.pipeline.Stages;
import dev.whet.pipeline.UserStage;

/// A stage that changes nothing, and says that it ran.
public final class Hello implements Plugin {
    @Override
    public void extend(Stages stages) {
        stages.addAfter("tree", UserStage.onTree("hello", "do nothing", DieselShape.INSTANCE, (tree, context) -> {
            System.err.println("hello from " + context.name());
            return tree;
        }));
    }
}
