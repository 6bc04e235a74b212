package dev.whet.pipeline;

import dev.whet.analysis.SsaVerifier;
import dev.whet.ir.Module;
import dev.whet.ir.text.IrParser;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.util.List;

/// Whet IR in its text form.
record IrFrontEnd(SourceFile file, Diagnostics diagnostics) implements FrontEnd {
    @Override
    public String show(String stage) {
        throw new IllegalArgumentException("Whet IR has no stage before the IR");
    }

    @Override
    public List<Stage> lowering() {
        return List.of(Schedule.lowering(diagnostics.sources(), false));
    }

    @Override
    public Module translate(StageRunner runner) {
        return runner.step(Compilation.IR.name(), () -> {
            Module module = IrParser.parse(file, diagnostics.sources());
            SsaVerifier.verifyInput(module);
            return module;
        });
    }
}
