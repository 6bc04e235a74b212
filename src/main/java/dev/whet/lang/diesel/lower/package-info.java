/// From a checked DIESEL tree to Whet IR.
///
/// It may use DIESEL's tree, `ir` and `source`.
@NullMarked
package dev.whet.lang.diesel.lower;

import org.jspecify.annotations.NullMarked;
