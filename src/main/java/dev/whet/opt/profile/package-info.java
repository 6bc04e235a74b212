/// Profile-guided optimization: counters that a program adds to a file as it exits, the reader of that file, and the
/// pass that turns its counts into the weights of edges. `docs/profiles.md` gives the format.
///
/// It may use `ir`, `analysis`, `opt` and `opt.count`.
@NullMarked
package dev.whet.opt.profile;

import org.jspecify.annotations.NullMarked;
