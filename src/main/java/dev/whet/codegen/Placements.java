package dev.whet.codegen;

import dev.whet.ir.Block;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where the register allocator kept each value. It attaches this to a function when someone listens to its remarks.
///
/// @param steps the labels and instructions in the allocator's order, each [#POINTS_PER_STEP] points long
public record Placements(List<Step> steps, List<Stay> stays) {
    public static final int POINTS_PER_STEP = 4;

    /// The place of a constant that is made again where it is needed.
    public static final int NOWHERE = -1;

    /// An instruction or, without one, the block's label.
    public record Step(Block block, @Nullable Instruction instruction) {}

    /// A value is live in one place from the point `start` up to `end`.
    ///
    /// @param place as in [Allocation#placeOf], or [#NOWHERE]
    public record Stay(Register value, int place, int start, int end) {}
}
