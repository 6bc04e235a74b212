/// C's semantic rules: scopes, types, conversions, constants and initializers. The parser calls these as it reads, and
/// they build the typed tree. Start at [dev.whet.lang.c.check.Checker].
@NullMarked
package dev.whet.lang.c.check;

import org.jspecify.annotations.NullMarked;
