/// What a debugger is told about a module, in the terms of DWARF 4. A front end describes types, variables and scopes,
/// the emitter adds where code and slots ended up, and `codegen.dwarf` encodes the result.
///
/// It may use `ir` and `source`, and knows no language.
@NullMarked
package dev.whet.debug;

import org.jspecify.annotations.NullMarked;
