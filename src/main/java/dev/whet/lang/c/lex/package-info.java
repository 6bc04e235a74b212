/// The tokens of C, and the lexer that cuts bytes into them.
///
/// It may use only `source`.
@NullMarked
package dev.whet.lang.c.lex;

import org.jspecify.annotations.NullMarked;
