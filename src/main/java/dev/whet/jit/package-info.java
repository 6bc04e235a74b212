/// Whet as a just-in-time compiler: native code that is made, loaded and called inside this JVM.
///
/// Start at [Jit]. [ModuleBuilder] makes IR for it, and a [NativeModule] is the result.
@NullMarked
package dev.whet.jit;

import org.jspecify.annotations.NullMarked;
