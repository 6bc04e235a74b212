/// Rewrites, from IR to IR, of what no processor does directly: sparse switches and 128-bit integers.
@NullMarked
package dev.whet.codegen.lower;

import org.jspecify.annotations.NullMarked;
