package dev.whet.opt.profile;

import dev.whet.analysis.CallGraph;
import dev.whet.ir.Block;
import dev.whet.ir.Cases;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// The places in a function that have a counter: its entry, each edge of each branch, and each indirect call together
/// with the functions that it may reach.
///
/// They are found in the IR as the front end leaves it, so a profile suits every level. Each edge has a counter of its
/// own, though a spanning tree would need fewer, since `longjmp` and `exit` break the conservation of flow.
final class Probes {
    /// Each candidate costs the instrumented call a comparison.
    private static final int MAX_CANDIDATES = 16;

    /// Its first counter counts all its runs, and one follows for each candidate.
    record IndirectCall(Instruction call, List<Function> candidates) {}

    final Function function;
    final List<Block> branches = new ArrayList<>();
    final List<IndirectCall> indirectCalls = new ArrayList<>();
    private final Fingerprint shape = new Fingerprint();
    private int counters = 1;

    /// The probes of each function of a module, in order.
    static List<Probes> of(Module module) {
        List<Function> addressed = new ArrayList<>();
        for (CallGraph.Node node : new CallGraph(module).bottomUp()) {
            if (node.isAddressTaken() && node.function().linkage() != Symbol.Linkage.INLINE_ONLY) {
                addressed.add(node.function());
            }
        }
        addressed.sort(Comparator.comparing(Function::name));
        List<Probes> all = new ArrayList<>();
        for (Function function : module.definedFunctions()) {
            all.add(new Probes(function, addressed));
        }
        return all;
    }

    private Probes(Function function, List<Function> addressed) {
        this.function = function;
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                addToShape(instruction);
                if (instruction.op() == Op.CALL && instruction.operand(0) instanceof Register && !function.isSsa()) {
                    addIndirectCall(instruction, addressed);
                }
            }
            for (int i = 0; i < block.successorCount(); i++) {
                shape.add(block.successor(i).id());
            }
            if (block.successorCount() > 1) {
                branches.add(block);
                counters += block.successorCount();
            }
        }
    }

    /// The arguments of calls are left out, so that an `assert` may move to another line.
    private void addToShape(Instruction instruction) {
        shape.add(instruction.op().mnemonic());
        for (int i = 0; instruction.op() != Op.CALL && i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Constant constant) {
                shape.add(constant.low());
            }
        }
        if (instruction.op() == Op.SWITCH) {
            for (Cases.Case range : instruction.cases().all()) {
                shape.add(range.low()).add(range.high()).add(range.successor());
            }
        }
    }

    private void addIndirectCall(Instruction call, List<Function> addressed) {
        List<Function> candidates = new ArrayList<>();
        for (Function target : addressed) {
            if (call.signature().matches(target.signature())) {
                candidates.add(target);
                if (candidates.size() > MAX_CANDIDATES) {
                    return;
                }
            }
        }
        if (!candidates.isEmpty()) {
            candidates.forEach(candidate -> shape.add(candidate.name()));
            indirectCalls.add(new IndirectCall(call, candidates));
            counters += 1 + candidates.size();
        }
    }

    /// Stands for the names of the function and its file. The folder is left out, so that a build may move.
    long identity() {
        return new Fingerprint()
                .add(function.module().baseName())
                .add(function.name())
                .value();
    }

    /// Changes when the function's code does.
    long shape() {
        return shape.value();
    }

    int counters() {
        return counters;
    }
}
