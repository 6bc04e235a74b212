/// The `whet` command. `whet cc` reads gcc's grammar itself, since a build starts it once for each file and picocli
/// would add a tenth of a second to each; the other commands use picocli.
///
/// It may use any package, and none uses it. It compiles only through `pipeline`.
@NullMarked
package dev.whet.cli;

import org.jspecify.annotations.NullMarked;
