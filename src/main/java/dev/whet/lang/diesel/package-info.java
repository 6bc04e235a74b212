/// DIESEL, the Pascal-like language of a compiler course: from text to a checked and folded tree.
///
/// `Scanner` and `Preprocessor` make tokens, `Parser` makes a tree with its names resolved, `TypeChecker` gives it
/// types and `ConstantFolding` folds it. `CourseListing` prints all that as the course's own compiler does.
///
/// It may use its own packages, `tree`, `rules`, `ir` and `source`.
@NullMarked
package dev.whet.lang.diesel;

import org.jspecify.annotations.NullMarked;
