/// Whet IR as text, the `.wir` format that `docs/ir.md` defines. [IrPrinter] writes it and [IrParser] reads it. Each
/// `...Syntax` class holds both directions for one construct, so that they change together.
///
/// It may use `ir`, `ir.eval` and `source`.
@NullMarked
package dev.whet.ir.text;

import org.jspecify.annotations.NullMarked;
