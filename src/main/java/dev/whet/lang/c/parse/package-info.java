/// The recursive-descent parser for C17 and GNU C. Start at [dev.whet.lang.c.parse.Parser].
///
/// It may use `lex`, `check`, `tree` and `type`, and leaves every rule of meaning to `check`.
@NullMarked
package dev.whet.lang.c.parse;

import org.jspecify.annotations.NullMarked;
