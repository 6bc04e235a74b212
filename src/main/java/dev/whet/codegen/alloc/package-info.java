/// The register allocator and its checker. [RegisterAllocator] tells how the parts fit together.
///
/// It sees a processor only through `RegisterFile` and `Constraints`.
@NullMarked
package dev.whet.codegen.alloc;

import org.jspecify.annotations.NullMarked;
