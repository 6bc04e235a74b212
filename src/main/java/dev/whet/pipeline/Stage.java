package dev.whet.pipeline;

import dev.whet.codegen.Target;
import dev.whet.opt.ModulePass;
import dev.whet.opt.Pass;

/// One named step between a front end's checked tree and finished machine code.
///
/// @param name as in `--passes`, `--target` and `--stats`
/// @param summary one line for `whet stages`
record Stage(String name, String summary, Form input, Work work) {
    /// The code that a stage can work on.
    enum Form {
        /// IR, in or out of SSA.
        ANY,
        SSA,
        /// Whatever the stage before it in the target's list left.
        BACK_END
    }

    sealed interface Work {}

    record OnEachFunction(Pass pass) implements Work {}

    record OnModule(ModulePass pass) implements Work {}

    /// @param isUsers whether the trees that it makes must be checked
    record OnTree<N>(Class<N> nodeType, TreePass<N> pass, boolean isUsers) implements Work {}

    static <N> Stage tree(String name, String summary, Class<N> nodeType, TreePass<N> pass) {
        return new Stage(name, summary, Form.ANY, new OnTree<>(nodeType, pass, false));
    }

    static Stage function(String name, String summary, Form input, Pass pass) {
        return new Stage(name, summary, input, new OnEachFunction(pass));
    }

    static Stage module(String name, String summary, Form input, ModulePass pass) {
        return new Stage(name, summary, input, new OnModule(pass));
    }

    static Stage of(Target.Stage stage, Form input) {
        return function(stage.name(), stage.summary(), input, stage.pass());
    }

    boolean isOnTree() {
        return work instanceof OnTree;
    }

    StageInfo info() {
        return new StageInfo(name, summary);
    }

    Stage renamed(String newName) {
        return new Stage(newName, summary, input, work);
    }
}
