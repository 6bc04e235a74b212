package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.source.Diagnostics;
import dev.whet.source.Warning;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds the reads of variables that no assignment can come before, on any path. Taking the address counts as one.
///
/// It is told of reads and writes in the order of the text. A read before every write is a fault, unless control can
/// go back to it from a later write: around a loop, or to a label.
final class UnsetReads {
    /// @param loop the number of the outermost loop around the read, or 0
    /// @param afterLabel whether control can come back to the read from anywhere
    /// @param serial the number of reads before this one
    private record Read(int position, int loop, boolean afterLabel, int serial, boolean alwaysRuns) {}

    /// A moment of the walk.
    record Mark(int reads, int branches) {}

    /// The variables that have not been written, and the first read of each.
    private final Map<Variable, @Nullable Read> unset = new HashMap<>();

    private final Map<Variable, Read> faults = new LinkedHashMap<>();
    private int loopDepth;
    private int loops;
    private int reads;
    private int branches;
    private boolean afterLabel;

    void declare(Variable variable) {
        boolean tracked =
                variable.isAutomatic() && !variable.type().has(CType.VOLATILE) && variable.registerName() == null;
        if (tracked) unset.put(variable, null);
    }

    void read(Expr.VariableRef reference, boolean alwaysRuns) {
        Variable variable = reference.variable();
        if (!unset.containsKey(variable) || unset.get(variable) != null) return;
        var read = new Read(reference.position(), loopDepth == 0 ? 0 : loops, afterLabel, reads++, alwaysRuns);
        unset.put(variable, read);
        faults.put(variable, read);
    }

    void write(Variable variable) {
        Read read = unset.remove(variable);
        if (read != null && (read.afterLabel || (loopDepth > 0 && read.loop == loops))) faults.remove(variable);
    }

    Mark mark() {
        return new Mark(reads, branches);
    }

    /// Takes a write whose value was computed since `start`. If that surely read the variable, as `x = x + 1` does, the
    /// write cannot have come first.
    void write(Variable variable, Mark start) {
        Read read = unset.get(variable);
        if (read == null || read.serial < start.reads || branches != start.branches) write(variable);
    }

    void noteBranch() {
        branches++;
    }

    void enterLoop() {
        if (loopDepth++ == 0) loops++;
    }

    void leaveLoop() {
        loopDepth--;
    }

    /// Notes a place that later code may jump to.
    void allowReturnHere() {
        afterLabel = true;
    }

    void report(Diagnostics diagnostics) {
        faults.forEach((variable, read) -> {
            Warning kind = read.alwaysRuns ? Warning.UNINITIALIZED : Warning.MAYBE_UNINITIALIZED;
            diagnostics
                    .warning(kind, read.position, "'%s' is used uninitialized", variable)
                    .note(variable.position(), "it is declared here")
                    .report();
        });
    }
}
