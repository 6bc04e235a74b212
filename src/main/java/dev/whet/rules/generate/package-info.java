/// Translates the built-in rules to Java while Whet is built, so that they cost nothing at start-up.
///
/// It may use `rules` and `source`.
@NullMarked
package dev.whet.rules.generate;

import org.jspecify.annotations.NullMarked;
