/// The recursive-descent parser for C17 and GNU C. Start at [dev.whet.lang.c.parse.Parser].
@NullMarked
package dev.whet.lang.c.parse;

import org.jspecify.annotations.NullMarked;
