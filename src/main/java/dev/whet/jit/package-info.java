/// Whet as a just-in-time compiler: native code that is made, loaded and called inside this JVM.
///
/// Start at [Jit]. [ModuleBuilder] makes IR for it, and a [NativeModule] is the result.
///
/// It compiles through `pipeline`, loads through `link`, and takes its call stubs from the target.
@NullMarked
package dev.whet.jit;

import org.jspecify.annotations.NullMarked;
