/// What the line-by-line teaching languages share: reading lines, building procedures, and listing them again.
@NullMarked
package dev.whet.lang;

import org.jspecify.annotations.NullMarked;
