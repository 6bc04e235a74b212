package dev.whet.pipeline;

import dev.whet.opt.ModulePass;
import dev.whet.opt.Pass;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;

/// A stage that a [Plugin] brings. It is immutable; [Stages] puts it in the pipeline.
///
/// Whet checks whatever such a stage leaves. If that is broken, or the stage throws, the error names the stage.
public final class UserStage {
    private final Stage stage;
    private final List<String> dependencies;
    private final BiPredicate<Language, Level> condition;

    UserStage(Stage stage, List<String> dependencies, BiPredicate<Language, Level> condition) {
        this.stage = stage;
        this.dependencies = dependencies;
        this.condition = condition;
    }

    static UserStage of(Stage stage) {
        if (!stage.name().matches("\\p{L}[\\p{L}0-9_-]*")) {
            throw new IllegalArgumentException(
                    "'" + stage.name() + "' cannot name a stage; use letters, digits and '-'");
        }
        return new UserStage(stage, List.of(), (_, _) -> true);
    }

    /// Runs on each function, on several threads at once. The function is in SSA, unless [#inAnyForm] waives that or
    /// the stage is placed in the back end.
    ///
    /// @param name as in `--passes`, `--target` and `--stats`
    /// @param summary one line for `whet stages`
    public static UserStage onFunctions(String name, String summary, Pass pass) {
        return of(Stage.function(name, summary, Stage.Form.SSA, pass));
    }

    /// Runs once, on all functions and globals together.
    public static UserStage onModule(String name, String summary, ModulePass pass) {
        return of(Stage.module(name, summary, Stage.Form.SSA, pass));
    }

    /// Runs on the trees of the language that has this shape, and is left out for any other.
    public static <N> UserStage onTree(String name, String summary, TreeShape<N> shape, TreePass<N> pass) {
        return of(Stage.tree(name, summary, shape.nodeType(), pass));
    }

    /// A tree stage that applies `transform`, and makes a remark of each rewrite.
    public static <N> UserStage onTree(String name, String summary, Transform<N> transform) {
        return onTree(
                name,
                summary,
                transform.shape(),
                (tree, context) -> transform.onRewrite(context.listener()).apply(tree));
    }

    /// Takes the IR in or out of SSA, as the stage before left it.
    public UserStage inAnyForm() {
        return new UserStage(new Stage(name(), stage.summary(), Stage.Form.ANY, stage.work()), dependencies, condition);
    }

    /// Runs after these stages. A pass or a plug-in's stage among them that has not run by then is run first.
    public UserStage dependsOn(String... names) {
        List<String> all = new ArrayList<>(dependencies);
        Collections.addAll(all, names);
        return new UserStage(stage, List.copyOf(all), condition);
    }

    /// Is left out unless `test` accepts the language and the level. A list of `--passes` counts as `-O0`.
    public UserStage when(BiPredicate<Language, Level> test) {
        return new UserStage(stage, dependencies, condition.and(test));
    }

    public String name() {
        return stage.name();
    }

    Stage stage() {
        return stage;
    }

    List<String> dependencies() {
        return dependencies;
    }

    boolean appliesTo(Language language, Level level) {
        return condition.test(language, level);
    }
}
