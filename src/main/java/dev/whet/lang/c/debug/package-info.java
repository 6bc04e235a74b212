/// Describes the types, variables and scopes of a C unit for a debugger.
@NullMarked
package dev.whet.lang.c.debug;

import org.jspecify.annotations.NullMarked;
