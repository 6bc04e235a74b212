/// Three-address code as lecture notes write it, whole programs and fragments: text to IR and back.
@NullMarked
package dev.whet.lang.tac;

import org.jspecify.annotations.NullMarked;
