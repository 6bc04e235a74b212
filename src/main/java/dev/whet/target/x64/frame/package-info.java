/// The stack frame: where its slots lie, and which paths through a function need one at all.
@NullMarked
package dev.whet.target.x64.frame;

import org.jspecify.annotations.NullMarked;
