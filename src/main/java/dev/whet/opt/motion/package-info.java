/// Textbook redundancy elimination. It works on expressions as they are written, so it needs no SSA and keeps every
/// name.
@NullMarked
package dev.whet.opt.motion;

import org.jspecify.annotations.NullMarked;
