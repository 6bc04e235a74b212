/// C's types, their layout under the x86-64 System V ABI, and the rules that relate them.
///
/// It uses nothing else in Whet.
@NullMarked
package dev.whet.lang.c.type;

import org.jspecify.annotations.NullMarked;
