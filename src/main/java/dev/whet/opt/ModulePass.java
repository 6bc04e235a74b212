package dev.whet.opt;

import dev.whet.ir.Module;

/// A transformation that looks across functions. Nothing else touches the module while it runs.
@FunctionalInterface
public interface ModulePass {
    void run(Module module, PassContext context);
}
