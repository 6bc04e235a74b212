/// The order of things: which front end reads a file, which stages follow, and the loop that runs them.
///
/// Library users start at [Whet]. The optimizer's stages are listed in `Optimizer`, and the languages in `Language`.
@NullMarked
package dev.whet.pipeline;

import org.jspecify.annotations.NullMarked;
