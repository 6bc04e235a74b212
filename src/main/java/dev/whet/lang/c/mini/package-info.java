/// Mini C, a course's subset of C with `read` and `print`, translated the way that course's `c2ir` translates it.
///
/// It may use C's parser and tree, and builds procedures with `lang`.
@NullMarked
package dev.whet.lang.c.mini;

import org.jspecify.annotations.NullMarked;
