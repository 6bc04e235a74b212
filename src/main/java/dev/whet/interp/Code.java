package dev.whet.interp;

import dev.whet.ir.Instruction;
import dev.whet.ir.Signature;
import java.util.ArrayList;
import java.util.List;

/// A decoded function: its steps, and the shape of its frame.
final class Code {
    /// Instructions that run one after another, and how often they have.
    static final class Tally {
        final List<Instruction> instructions = new ArrayList<>();
        long count;
    }

    final Step entry;
    final FrameLayout layout;
    final Signature signature;
    final long[] initialWords;
    final List<Tally> tallies;

    Code(Step entry, FrameLayout layout, Signature signature, List<Tally> tallies) {
        this.entry = entry;
        this.layout = layout;
        this.signature = signature;
        this.initialWords = layout.initialWords();
        this.tallies = tallies;
    }
}
