package dev.whet.pipeline;

import dev.whet.ir.Module;
import java.util.List;

/// One source file on its way to IR. Errors go to the diagnostics that it was made with.
interface FrontEnd {
    /// The text form of what one of the [Language#stages] makes.
    String show(String stage);

    /// Takes the file through each of its stages as a [StageRunner#step].
    Module translate(StageRunner runner);

    /// The other files that have been read so far, for `make`'s sake.
    default List<String> includedFiles(boolean systemHeaders) {
        return List.of();
    }
}
