package dev.whet.pipeline;

import dev.whet.codegen.object.ObjectCode;
import dev.whet.ir.Module;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Takes machine code that is to run in this process. Library users want `dev.whet.jit.Jit`, which has one.
///
/// @param <T> the loaded code
@SuppressWarnings("exports")
public interface Loader<T> {
    /// Sees the module before any pass does. It may adjust it, or throw a `CompileException`.
    void prepare(Module module);

    /// Receives the assembly text of the code, if that is wanted.
    @Nullable
    Consumer<String> assemblyListener();

    /// Runs on the thread that asked for the compilation. It too may throw a `CompileException`.
    T load(ObjectCode code);
}
