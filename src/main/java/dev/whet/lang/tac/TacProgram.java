package dev.whet.lang.tac;

import dev.whet.analysis.EvaluationCosts;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.lang.Listing;
import dev.whet.lang.Procedure;
import dev.whet.lang.ProcedureWriter;
import dev.whet.lang.TeachingProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// A program or a fragment of three-address code.
///
/// A register that is seen from outside its procedure (`arg0`, `ret`, and a fragment's inputs and results) also has a
/// global, such as `register.arg0`, which it is stored to and loaded from with volatile accesses. So passes need know
/// nothing about such registers, and those accesses are not written back.
public final class TacProgram implements TeachingProgram {
    static final String GLOBAL_PREFIX = "register.";
    /// The first handle. Handles are meant to be opaque, so they are far from the numbers that programs use.
    static final int FIRST_HANDLE = 0x7AC0_0000;

    final Module module;
    final List<Procedure> procedures = new ArrayList<>();
    /// The procedures whose handles are taken, in the order of their handles.
    final List<String> handles = new ArrayList<>();
    /// The undefined labels that a fragment jumps to. Leaving by the `n`th returns `n`, counting from 1.
    final List<String> exits = new ArrayList<>();
    /// What to write after `call`, for each function that is called. A call through a register is not here.
    final Map<Function, String> callees = new HashMap<>();
    final Set<String> names = new TreeSet<>();
    /// A fragment's registers, and those that it shows at the end.
    final Set<String> registers = new TreeSet<>();
    final Set<String> shown = new TreeSet<>();
    boolean isFragment;

    TacProgram(Module module) {
        this.module = module;
    }

    /// Whether there is no `main`.
    public boolean isFragment() {
        return isFragment;
    }

    /// The registers that a fragment's own text mentions.
    public List<String> registers() {
        return List.copyOf(registers);
    }

    @Override
    public Module module() {
        return module;
    }

    @Override
    public EvaluationCosts costs() {
        return EvaluationCosts.TAC;
    }

    @Override
    public @Nullable Function onlyFunction() {
        Procedure first = procedures.getFirst();
        return procedures.size() == 1 && handles.isEmpty() && !first.calls(first.function()) ? first.function() : null;
    }

    @Override
    public Listing list() {
        var supply = new ProcedureWriter.Names(procedures, names);
        List<Listing.Line> lines = new ArrayList<>();
        for (Procedure procedure : procedures) {
            new TacWriter(this, procedure, supply).writeTo(lines);
        }
        return new Listing(lines);
    }
}
