/// The typed syntax tree of a C translation unit. Start at [dev.whet.lang.c.tree.TranslationUnit].
///
/// Nodes are immutable records with an `int` source position; declared entities are identity objects. The invariants
/// stated on the nodes hold for every unit that was checked without errors.
///
/// It may use `type` and `source`, and the IR's constants and opcodes.
@NullMarked
package dev.whet.lang.c.tree;

import org.jspecify.annotations.NullMarked;
