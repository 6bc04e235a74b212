package dev.whet.pipeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The last step that an [OptLimit] let run.
///
/// @param function what it worked on, or null for the whole module
/// @param before the text of that, before the step
/// @param changes what the pass said that it did, in order
public record Step(String pass, @Nullable String function, String before, String after, List<Change> changes) {
    /// One thing that the pass did.
    ///
    /// @param place `file:line:column`, or empty
    /// @param function the function that was changed, if the pass said
    public record Change(String place, @Nullable String function, String description) {}

    /// As in "pass 'gvn' on function 'main'".
    public String describe() {
        return "pass '" + pass + "' on " + (function == null ? "the whole module" : "function '" + function + "'");
    }
}
