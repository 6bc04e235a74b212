/// What Whet shows about programs: the facts of its analyses, and comparisons of its optimizations.
@NullMarked
package dev.whet.report;

import org.jspecify.annotations.NullMarked;
