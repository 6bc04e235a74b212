/// Source files, positions and diagnostics, shared by every language that Whet reads.
@NullMarked
package dev.whet.source;

import org.jspecify.annotations.NullMarked;
