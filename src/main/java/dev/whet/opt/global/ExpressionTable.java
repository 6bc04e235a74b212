package dev.whet.opt.global;

import dev.whet.analysis.Dominators;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// The pure instructions and phis seen so far in a preorder walk of the dominator tree, hashed by what they compute.
///
/// It needs no scopes: an entry that does not dominate the current block dominates no later one, and is overwritten.
final class ExpressionTable {
    private final Dominators dominators;
    private @Nullable Instruction[] entries = new Instruction[64];
    private int[] hashes = new int[64];
    private int size;

    ExpressionTable(Dominators dominators) {
        this.dominators = dominators;
    }

    /// A dominating instruction that computes the same value; if there is none, `instruction` is recorded.
    @Nullable
    Instruction findOrAdd(Instruction instruction) {
        int hash = hash(instruction);
        int mask = entries.length - 1;
        int index = hash & mask;
        for (Instruction entry = entries[index]; entry != null; entry = entries[index]) {
            if (hashes[index] == hash && entry.isInBlock() && computeSame(entry, instruction)) {
                if (dominators.dominates(entry.block(), instruction.block())) {
                    return entry.equals(instruction) ? null : entry;
                }
                entries[index] = instruction;
                return null;
            }
            index = (index + 1) & mask;
        }
        entries[index] = instruction;
        hashes[index] = hash;
        if (++size * 2 > entries.length) {
            grow();
        }
        return null;
    }

    private void grow() {
        @Nullable Instruction[] oldEntries = entries;
        int[] oldHashes = hashes;
        entries = new Instruction[oldEntries.length * 4];
        hashes = new int[entries.length];
        int mask = entries.length - 1;
        for (int i = 0; i < oldEntries.length; i++) {
            if (oldEntries[i] != null) {
                int index = oldHashes[i] & mask;
                while (entries[index] != null) {
                    index = (index + 1) & mask;
                }
                entries[index] = oldEntries[i];
                hashes[index] = oldHashes[i];
            }
        }
    }

    private static int hash(Instruction instruction) {
        int multiplier = instruction.op().isCommutative() ? 1 : 31;
        int hash = instruction.isPhi() ? instruction.block().id() : 0;
        for (int i = 0; i < instruction.operandCount(); i++) {
            hash = hash * multiplier + hash(instruction.operand(i));
        }
        hash = (hash + instruction.op().ordinal()) * 0x9E37_79B9;
        return hash ^ (hash >>> 15);
    }

    static int hash(Value value) {
        int hash = (value instanceof Local local ? local.id() : value.hashCode()) * 0x85EB_CA6B;
        return hash ^ (hash >>> 13);
    }

    static boolean computeSame(Instruction first, Instruction second) {
        if (first.op() != second.op()
                || first.type() != second.type()
                || first.immediate() != second.immediate()
                || first.operandCount() != second.operandCount()
                || (first.isPhi() && !first.block().equals(second.block()))) {
            return false;
        }
        if (first.op().isCommutative() && first.operand(0).equals(second.operand(1))) {
            return first.operand(1).equals(second.operand(0));
        }
        for (int i = 0; i < first.operandCount(); i++) {
            if (!first.operand(i).equals(second.operand(i))) {
                return false;
            }
        }
        return true;
    }
}
