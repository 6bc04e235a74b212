/// The order of things: which front end reads a file, which stages follow, and the loop that runs them.
///
/// Library users start at [Whet]. `Passes` names the passes, `Optimizer` orders them, and `Language` lists the
/// languages.
///
/// Only here do languages, passes and targets meet. It may use every package but `jit`, `report` and `cli`.
@NullMarked
package dev.whet.pipeline;

import org.jspecify.annotations.NullMarked;
