package dev.whet.lang.diesel.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Builder;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.lang.diesel.tree.Operations;
import dev.whet.source.Sources;
import java.util.HashMap;
import java.util.Map;

/// Translates a checked program to a module of plain IR, with a function for each routine and a `main` that calls the
/// outermost.
public final class DieselLowering {
    private final Module module;
    private final Map<Subprogram, Function> functions = new HashMap<>();

    private DieselLowering(RoutineBlock program, String name, Sources sources, boolean checksIndices) {
        module = new Module(name);
        module.setRounding(Operations.ROUNDING);
        var usage = new Usage(program);
        var support = new Support(module, sources);
        var variables = new Variables(usage, support);
        boolean recurses = false;
        for (RoutineBlock block : usage.blocks()) {
            functions.put(block.routine(), support.declare(block.routine()));
            recurses |= usage.isReentrant(block.routine());
        }
        for (RoutineBlock block : usage.blocks()) {
            Function function = requireNonNull(functions.get(block.routine()));
            function.setSsa(false);
            var builder = new Builder(function.define());
            var expressions = new Expressions(builder, variables, support, functions, checksIndices);
            new Statements(builder, variables, expressions).lower(block);
        }
        support.defineMain(requireNonNull(functions.get(program.routine())), recurses);
    }

    /// Turns a checked program into IR.
    ///
    /// @param checksIndices whether an index out of range is a run-time error, rather than undefined
    public static Module lower(RoutineBlock program, String name, Sources sources, boolean checksIndices) {
        return new DieselLowering(program, name, sources, checksIndices).module;
    }

    /// The code of each routine, for listings.
    public static Map<Subprogram, Function> functionsOf(RoutineBlock program, String name, Sources sources) {
        return new DieselLowering(program, name, sources, false).functions;
    }
}
