/// The C preprocessor (C17 6.10), with the GNU extensions that system headers and real programs use.
@NullMarked
package dev.whet.lang.c.preprocess;

import org.jspecify.annotations.NullMarked;
