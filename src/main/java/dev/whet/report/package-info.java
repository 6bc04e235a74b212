/// What Whet shows about programs: the facts of its analyses, comparisons of its optimizations, and the step that
/// changes their behaviour.
///
/// It compiles only through `pipeline`, and reads the results with `analysis`.
@NullMarked
package dev.whet.report;

import org.jspecify.annotations.NullMarked;
