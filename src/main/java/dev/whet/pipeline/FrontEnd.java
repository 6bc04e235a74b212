package dev.whet.pipeline;

import dev.whet.ir.Module;
import dev.whet.opt.count.Instrument;
import java.util.List;

/// One source file on its way to IR. Errors go to the diagnostics that it was made with.
interface FrontEnd {
    /// The text form of what one of the [Language#stages] makes.
    String show(String stage);

    /// Takes the file through each of its stages as a [StageRunner#step].
    Module translate(StageRunner runner);

    /// The names in `--passes` that [#translate] sees to.
    default List<String> ownPasses() {
        return List.of();
    }

    /// Says, before [#translate], that the result is for the interpreter, where run-time checks are worth their cost.
    default void prepareToInterpret() {}

    /// Makes the program count its evaluations.
    ///
    /// @param forWriting whether the result will be written in the source language, rather than run
    default void instrument(Module module, boolean forWriting) {
        Instrument.untilExit(module);
    }

    /// The stages that remove high-level operations, if the language can have any.
    default List<Stage> lowering() {
        return List.of();
    }

    /// Whether the input could make a stage recurse further than an ordinary thread allows.
    default boolean needsDeepStack() {
        return true;
    }

    /// The other files that have been read so far, for `make`'s sake.
    default List<String> includedFiles(boolean systemHeaders) {
        return List.of();
    }
}
