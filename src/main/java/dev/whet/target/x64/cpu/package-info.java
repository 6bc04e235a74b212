/// Which x86-64 processor the code is for. It depends on nothing else in Whet.
@NullMarked
package dev.whet.target.x64.cpu;

import org.jspecify.annotations.NullMarked;
