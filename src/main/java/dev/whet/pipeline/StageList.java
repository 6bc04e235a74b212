package dev.whet.pipeline;

import dev.whet.pipeline.Stages.Edit;
import dev.whet.pipeline.Stages.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A list of stages as it is being put together. It gives each stage the form of IR that it needs and a unique name,
/// like `dce.2` for a second run, and weaves in the users' [Stages].
final class StageList {
    static final String BUILD_SSA = "ssa";
    static final String LEAVE_SSA = "leave-ssa";

    private final Stages changes;
    /// The users' stages that `--passes` names, and so places itself.
    private final List<String> placedByHand;

    private final List<Stage> stages = new ArrayList<>();
    private final Map<String, Integer> runs = new HashMap<>();
    private final Set<String> done = new HashSet<>();
    private final Set<Edit> applied = Collections.newSetFromMap(new IdentityHashMap<>());
    /// The stages whose dependencies are being added, outermost first.
    private final List<String> waiting = new ArrayList<>();

    private @Nullable TeachingFrontEnd teaching;
    private boolean onTree = true;
    private boolean inSsa;
    private boolean inBackEnd;

    StageList(Stages changes, List<String> placedByHand) {
        this.changes = changes;
        this.placedByHand = placedByHand;
    }

    List<Stage> stages() {
        return stages;
    }

    boolean has(String name) {
        return runs.containsKey(name);
    }

    boolean isInSsa() {
        return inSsa;
    }

    /// Makes the next stage that needs SSA build it again.
    void forgetSsa() {
        inSsa = false;
    }

    /// Makes the passes from here on ask the cost model of a teaching language; given null, the target's again.
    void countAs(@Nullable TeachingFrontEnd language) {
        teaching = language;
    }

    /// Ends the tree stages. The next ones work on IR.
    void startIr() {
        addAt(Place.BEFORE, Compilation.IR.name());
        onTree = false;
    }

    /// Notes a stage that the list does not hold, since it starts or ends the list.
    void passed(String name) {
        done.add(name);
        addAt(Place.AFTER, name);
    }

    /// Adds the users' stages that have no place of their own, and that suit this part of the pipeline.
    void addUsual() {
        for (Edit edit : changes.edits()) {
            UserStage stage = edit.stage();
            if (edit.place() == Place.USUAL
                    && stage != null
                    && stage.stage().isOnTree() == onTree
                    && applied.add(edit)) {
                if (!has(stage.name()) && !placedByHand.contains(stage.name())) add(stage);
            }
        }
    }

    void addAt(Place place, String anchor) {
        for (Edit edit : changes.edits()) {
            UserStage stage = edit.stage();
            if (edit.place() == place && edit.anchor().equals(anchor) && applied.add(edit)) {
                if (stage != null && !placedByHand.contains(stage.name())) add(stage);
            }
        }
    }

    /// The edits whose places never came up.
    List<Edit> unapplied() {
        return changes.edits().stream().filter(edit -> !applied.contains(edit)).toList();
    }

    /// Adds the pass or the user's stage that `--passes` knows as `name`.
    void add(String name) {
        UserStage own = changes.named(name);
        if (own != null) add(own);
        else if (!changes.inapplicable().contains(name)) add(Passes.named(name, changes.userStages()));
    }

    void add(Stage stage) {
        addAt(Place.BEFORE, nextName(stage));
        Edit change = changeTo(stage);
        if (change == null && stage.input() != Stage.Form.ANY && !inSsa) add(BUILD_SSA);
        String name = nextName(stage);
        runs.put(stage.name(), runs.getOrDefault(stage.name(), 0) + 1);
        if (change == null) {
            Stage named = name.equals(stage.name()) ? stage : stage.renamed(name);
            stages.add(teaching == null ? named : teaching.counting(named));
            inSsa = stage.name().equals(BUILD_SSA) || (inSsa && !stage.name().equals(LEAVE_SSA));
            inBackEnd |= stage.input() == Stage.Form.BACK_END;
            done.add(name);
        } else if (change.stage() != null) {
            done.add(name);
            add(change.stage());
        }
        addAt(Place.AFTER, name);
    }

    private String nextName(Stage stage) {
        int run = runs.getOrDefault(stage.name(), 0) + 1;
        return run == 1 ? stage.name() : stage.name() + "." + run;
    }

    private @Nullable Edit changeTo(Stage stage) {
        for (Edit edit : changes.edits()) {
            boolean isAbout =
                    edit.anchor().equals(stage.name()) || edit.anchor().equals(nextName(stage));
            if (edit.place() == Place.INSTEAD && isAbout) {
                applied.add(edit);
                return edit;
            }
        }
        return null;
    }

    private void add(UserStage user) {
        String name = user.name();
        if (user.stage().isOnTree() != onTree) {
            String wanted = onTree ? "IR, so it must come after" : "a tree, so it must come between 'tree' and";
            throw new UsageException("stage '" + name + "' works on " + wanted + " 'ir'");
        }
        if (inBackEnd && user.stage().work() instanceof Stage.OnModule) {
            throw new UsageException("stage '" + name + "' works on a whole module, so it cannot be in the back end");
        }
        if (waiting.contains(name)) {
            String cycle = String.join("' needs '", waiting.subList(waiting.indexOf(name), waiting.size()));
            throw new UsageException("stages depend on each other: '" + cycle + "' needs '" + name + "'");
        }
        waiting.add(name);
        for (String dependency : user.dependencies()) require(dependency, name);
        Stage stage = user.stage();
        Stage guarded = new Stage(
                name,
                stage.summary(),
                inBackEnd ? Stage.Form.BACK_END : stage.input(),
                PluginGuard.around(stage, inBackEnd));
        add(guarded);
        waiting.removeLast();
    }

    private void require(String dependency, String dependent) {
        if (done.contains(dependency) || changes.inapplicable().contains(dependency)) return;
        boolean canRunNow = changes.named(dependency) != null || (!onTree && !inBackEnd && Passes.has(dependency));
        if (canRunNow) add(dependency);
        if (!done.contains(dependency)) {
            throw new UsageException(
                    "stage '" + dependent + "' depends on '" + dependency + "', which does not run before it");
        }
    }
}
