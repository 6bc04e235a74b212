/// The page of `whet explore`. `Recorder` watches a compilation and keeps a `History` of each function, `Exporter`
/// turns those into `PageData`, and `Page` wraps that with the script and style among this package's resources.
///
/// It compiles only through `pipeline`, and only `ElkLayout` may use the layout library.
@NullMarked
package dev.whet.report.explore;

import org.jspecify.annotations.NullMarked;
