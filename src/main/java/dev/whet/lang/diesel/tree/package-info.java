/// The tree of a DIESEL program, the things that its names stand for, and its printed forms.
///
/// It may use `dev.whet.tree`, `source` and the IR's evaluator.
@NullMarked
package dev.whet.lang.diesel.tree;

import org.jspecify.annotations.NullMarked;
