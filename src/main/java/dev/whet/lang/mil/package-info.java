/// MIL, the intermediate language of two compiler courses, with and without functions: text to IR and back.
///
/// It may use `lang`, `ir`, `analysis` and `source`.
@NullMarked
package dev.whet.lang.mil;

import org.jspecify.annotations.NullMarked;
