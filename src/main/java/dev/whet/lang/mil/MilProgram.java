package dev.whet.lang.mil;

import dev.whet.analysis.EvaluationCosts;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.lang.Listing;
import dev.whet.lang.Procedure;
import dev.whet.lang.ProcedureWriter;
import dev.whet.lang.TeachingProgram;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A MIL program.
///
/// @param hasFunctions whether it is in the dialect with `func`; if not, it has just one procedure
public record MilProgram(Module module, List<Procedure> procedures, boolean hasFunctions, EvaluationCosts costs)
        implements TeachingProgram {
    /// A finished procedure, as a whole program in the dialect without functions.
    public static MilProgram of(Procedure procedure) {
        Procedure.addMain(procedure.function(), (_, _) -> {});
        return new MilProgram(procedure.function().module(), List.of(procedure), false, EvaluationCosts.MIL);
    }

    @Override
    public @Nullable Function onlyFunction() {
        Function first = procedures.getFirst().function();
        return procedures.size() == 1 && !procedures.getFirst().calls(first) ? first : null;
    }

    @Override
    public Listing list() {
        var names = new ProcedureWriter.Names(procedures, List.of());
        List<Listing.Line> lines = new ArrayList<>();
        for (Procedure procedure : procedures) {
            if (!lines.isEmpty()) lines.add(Listing.Line.frame(""));
            new MilWriter(this, procedure, names).writeTo(lines);
        }
        return new Listing(lines);
    }
}
