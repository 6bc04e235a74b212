/// What the line-by-line teaching languages share: reading lines, building procedures, and listing them again.
///
/// It may use `ir`, `analysis` and `source`. No package below it knows another language, a pass or a target.
@NullMarked
package dev.whet.lang;

import org.jspecify.annotations.NullMarked;
