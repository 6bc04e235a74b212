/// Walks a finished function and hands its instructions to an assembler.
@NullMarked
package dev.whet.target.x64.emit;

import org.jspecify.annotations.NullMarked;
