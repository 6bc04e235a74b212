/// The tree of a DIESEL program, the things that its names stand for, and its printed forms.
@NullMarked
package dev.whet.lang.diesel.tree;

import org.jspecify.annotations.NullMarked;
