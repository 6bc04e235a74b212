package dev.whet.opt.ipo;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import java.util.ArrayList;
import java.util.List;

/// Inlines a small recursive function into itself, so that one call does the work of several levels (Rugina and Rinard,
/// "Recursion Unrolling for Divide and Conquer Programs", 2000).
final class UnrollRecursion {
    private static final int MAX_ORIGINAL_SIZE = 40;
    private static final int MAX_UNROLLED_SIZE = 130;
    private static final int MAX_DEPTH = 4;

    private UnrollRecursion() {}

    /// Returns the calls that came with the new copies; none if the function was left alone.
    static List<Instruction> unroll(Function function, InlineSummary summary) {
        List<Instruction> added = new ArrayList<>();
        if (summary.size() > MAX_ORIGINAL_SIZE || summary.frameBytes() > 0 || !summary.canBeCopied(function)) {
            return added;
        }
        List<Instruction> calls = callsOfItself(function);
        if (calls.isEmpty()) {
            return added;
        }
        Function original = BodyCopier.copyInto(
                new Module(function.name()).addFunction(function.name(), function.signature()), function);
        int size = summary.size();
        for (int depth = 0; depth < MAX_DEPTH; depth++) {
            size += calls.size() * summary.size();
            if (size > MAX_UNROLLED_SIZE) {
                break;
            }
            for (Instruction call : calls) {
                added.addAll(BodyCopier.inline(call, original));
            }
            calls = callsOfItself(function);
        }
        return added;
    }

    private static List<Instruction> callsOfItself(Function function) {
        List<Instruction> calls = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (function.equals(instruction.callee())
                        && instruction.signature().matches(function.signature())) {
                    calls.add(instruction);
                }
            }
        }
        return calls;
    }
}
