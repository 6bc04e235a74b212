/// Typed patterns and rewriting for any immutable tree: C's, DIESEL's or one of the user's own.
///
/// A [dev.whet.tree.TreeShape] says how to take nodes apart, a [dev.whet.tree.Pattern] finds them, and a
/// [dev.whet.tree.Transform] replaces them by [dev.whet.tree.TreeRule]s. No walk recurses, so depth is unlimited.
///
/// It uses nothing else in Whet.
@NullMarked
package dev.whet.tree;

import org.jspecify.annotations.NullMarked;
