package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.SsaVerifier;
import dev.whet.ir.Function;
import dev.whet.ir.InvalidIrException;
import dev.whet.ir.Module;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.Sources;
import java.util.List;

/// IR that a library user has built. The passes change it in place.
record ModuleFrontEnd(Module module, Diagnostics diagnostics) implements FrontEnd {
    /// Marks a module that a compilation has taken.
    private record Taken() {}

    ModuleFrontEnd {
        if (module.attachment(Taken.class) != null) {
            throw new IllegalStateException("'" + module.name() + "' has been compiled, which uses a module up");
        }
        module.attach(Taken.class, new Taken());
    }

    @Override
    public String show(String stage) {
        throw new IllegalArgumentException("Whet IR has no stage before the IR");
    }

    @Override
    public boolean needsDeepStack() {
        int size = 0;
        for (Function function : module.definedFunctions()) size += function.countInstructions();
        return size > Workers.SMALL_MODULE;
    }

    @Override
    public List<Stage> lowering() {
        return List.of(Schedule.lowering(diagnostics.sources(), false));
    }

    @Override
    public Module translate(StageRunner runner) {
        try {
            SsaVerifier.verify(module);
            return module;
        } catch (InvalidIrException invalid) {
            // With no text to point at, the message must name the instruction.
            throw new CompileException(Sources.NONE, requireNonNull(invalid.getMessage()));
        }
    }
}
