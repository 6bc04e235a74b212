package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The changes that plug-ins and rule files make to one compilation's pipeline.
///
/// Stages go by the names that `whet stages` lists: `gvn` is the first run of that pass and `gvn.2` the second, except
/// that removing or replacing `gvn` affects every run. A name that Whet does not know is an error.
public final class Stages {
    enum Place {
        BEFORE,
        AFTER,
        INSTEAD,
        /// Where stages of its kind usually go, unless something needs it sooner.
        USUAL
    }

    /// @param stage null for a removal, and for a stage that does not apply here
    /// @param optional whether it is no surprise if the pipeline lacks `anchor`
    record Edit(Place place, String anchor, @Nullable UserStage stage, boolean optional) {
        Edit {
            requireNonNull(anchor, "a stage's name is null");
        }
    }

    private final Language language;
    private final Level level;
    private final FrontEnd frontEnd;
    private final List<Edit> edits = new ArrayList<>();
    private final Map<String, UserStage> byName = new LinkedHashMap<>();
    private final Set<String> inapplicable = new HashSet<>();

    Stages(Language language, Level level, FrontEnd frontEnd) {
        this.language = language;
        this.level = level;
        this.frontEnd = frontEnd;
    }

    /// Adds a tree stage after the other tree stages, or an IR stage after inlining and before the passes that
    /// clear up. Such stages keep the order in which they were added, as far as their dependencies allow.
    public Stages add(UserStage stage) {
        return edit(Place.USUAL, stage.name(), stage, false);
    }

    public Stages addBefore(String name, UserStage stage) {
        return edit(Place.BEFORE, name, stage, false);
    }

    public Stages addAfter(String name, UserStage stage) {
        return edit(Place.AFTER, name, stage, false);
    }

    /// Runs `stage` in place of an optimization or of another plug-in's stage.
    public Stages replace(String name, UserStage stage) {
        return edit(Place.INSTEAD, name, stage, false);
    }

    /// Leaves out an optimization or another plug-in's stage. Those that a right result needs cannot go.
    public Stages remove(String name) {
        edits.add(new Edit(Place.INSTEAD, name, null, false));
        return this;
    }

    Stages edit(Place place, String anchor, UserStage stage, boolean optional) {
        boolean otherLanguage = stage.stage().work() instanceof Stage.OnTree<?> work
                && !(frontEnd instanceof TreeFrontEnd<?> trees
                        && trees.shape().nodeType().equals(work.nodeType()));
        if (otherLanguage || !stage.appliesTo(language, level)) {
            inapplicable.add(stage.name());
            if (place != Place.USUAL && place != Place.INSTEAD) edits.add(new Edit(place, anchor, null, true));
            return this;
        }
        UserStage earlier = byName.putIfAbsent(stage.name(), stage);
        if (earlier != null && !earlier.equals(stage)) {
            throw new UsageException("two stages are named '" + stage.name() + "'");
        }
        edits.add(new Edit(place, anchor, stage, optional));
        return this;
    }

    List<Edit> edits() {
        return edits;
    }

    Collection<UserStage> userStages() {
        return byName.values();
    }

    @Nullable
    UserStage named(String name) {
        return byName.get(name);
    }

    /// The names of stages that their conditions leave out of this compilation.
    Set<String> inapplicable() {
        return inapplicable;
    }
}
