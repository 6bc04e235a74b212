/// The x86-64 System V target. [X64Target] lists the stages; each has a package of its own.
///
/// These packages may use `codegen` and all that it may, and `rules`, but no language.
@NullMarked
package dev.whet.target.x64;

import org.jspecify.annotations.NullMarked;
