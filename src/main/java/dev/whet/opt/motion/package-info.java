/// Textbook redundancy elimination. It works on expressions as they are written, so it needs no SSA and keeps every
/// name.
///
/// It may use `ir`, `analysis` with its dataflow solver, and `opt`.
@NullMarked
package dev.whet.opt.motion;

import org.jspecify.annotations.NullMarked;
