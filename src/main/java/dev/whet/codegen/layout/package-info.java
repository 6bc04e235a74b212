/// The order of the blocks in memory.
@NullMarked
package dev.whet.codegen.layout;

import org.jspecify.annotations.NullMarked;
