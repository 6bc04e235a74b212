/// Passes that do the work of several scalar operations with one vector operation.
///
/// They may use `ir`, `analysis`, `opt` and `opt.loop`, and ask the cost model which vectors there are.
@NullMarked
package dev.whet.opt.vector;

import org.jspecify.annotations.NullMarked;
