/// From a checked DIESEL tree to Whet IR.
@NullMarked
package dev.whet.lang.diesel.lower;

import org.jspecify.annotations.NullMarked;
