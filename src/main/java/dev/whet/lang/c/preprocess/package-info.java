/// The C preprocessor (C17 6.10), with the GNU extensions that system headers and real programs use.
///
/// It may use `lex` and `source`, and knows no syntax beyond that of directives.
@NullMarked
package dev.whet.lang.c.preprocess;

import org.jspecify.annotations.NullMarked;
