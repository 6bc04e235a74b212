/// Facts about a function that passes and back ends ask for: dominators, loops, frequencies, liveness and aliasing.
/// Analyses read the IR and never change it. Unless said otherwise they need every block to be reachable.
///
/// It may use `ir` and `source`, and knows no pass.
@NullMarked
package dev.whet.analysis;

import org.jspecify.annotations.NullMarked;
