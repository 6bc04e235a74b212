/// Passes that do the work of several scalar operations with one vector operation.
@NullMarked
package dev.whet.opt.vector;

import org.jspecify.annotations.NullMarked;
