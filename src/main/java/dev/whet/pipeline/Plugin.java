package dev.whet.pipeline;

/// Changes the pipeline. `--plugin x.jar` finds the implementations that the jar lists for `ServiceLoader`, and
/// `whet plugin X.java` makes such a jar.
@FunctionalInterface
public interface Plugin {
    /// Is called once for each file that is compiled, before anything is read.
    void extend(Stages stages);
}
