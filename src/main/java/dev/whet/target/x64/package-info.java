/// The x86-64 System V target. [X64Target] lists the stages; each has a package of its own.
@NullMarked
package dev.whet.target.x64;

import org.jspecify.annotations.NullMarked;
