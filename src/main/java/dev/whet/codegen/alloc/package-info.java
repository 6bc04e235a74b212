/// The register allocator and its checker. [RegisterAllocator] tells how the parts fit together.
@NullMarked
package dev.whet.codegen.alloc;

import org.jspecify.annotations.NullMarked;
