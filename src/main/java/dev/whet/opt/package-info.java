/// What every optimization shares: the pass interfaces, their context and remarks. The passes are in the packages
/// below, one to a file. They know no source language, and know a target only as a cost model.
///
/// This package may use `ir` and `analysis`.
@NullMarked
package dev.whet.opt;

import org.jspecify.annotations.NullMarked;
