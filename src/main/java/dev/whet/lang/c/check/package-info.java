/// C's semantic rules: scopes, types, conversions, constants and initializers. The parser calls these as it reads, and
/// they build the typed tree. Start at [dev.whet.lang.c.check.Checker].
///
/// It may use C's tokens, types and tree, and the IR's evaluator for constants. It builds no IR.
@NullMarked
package dev.whet.lang.c.check;

import org.jspecify.annotations.NullMarked;
