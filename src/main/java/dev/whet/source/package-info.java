/// Source files, positions and diagnostics, shared by every language that Whet reads.
///
/// It uses nothing else in Whet.
@NullMarked
package dev.whet.source;

import org.jspecify.annotations.NullMarked;
