/// Describes the types, variables and scopes of a C unit for a debugger.
///
/// It may use C's tree and types, `ir` and `dev.whet.debug`.
@NullMarked
package dev.whet.lang.c.debug;

import org.jspecify.annotations.NullMarked;
