package dev.whet.report.explore;

import dev.whet.codegen.Allocation;
import dev.whet.codegen.Placements;
import dev.whet.codegen.Placements.Stay;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// The live ranges of a function's values, and the register or spill slot that holds each part of them.
///
/// @param steps the code before allocation, in the allocator's order
record RegisterChart(List<Row> steps, List<Bar> bars) {
    enum Kind {
        REGISTER,
        SPILL,
        /// A constant that is made again where it is needed.
        REMADE
    }

    /// @param start in steps, as is `end`
    record Bar(String value, String place, Kind kind, double start, double end) {}

    /// Must be made before `lister` sees the allocated code.
    static RegisterChart of(Placements placements, Allocation allocation, Lister lister) {
        List<Row> steps = new ArrayList<>();
        for (Placements.Step step : placements.steps()) {
            Row row = lister.rowOf(step.instruction());
            steps.add(row != null ? row : Row.plain(lister.of(step.block()) + ":", Sources.NONE));
        }
        List<Bar> bars = placements.stays().stream()
                .sorted(Comparator.comparingInt((Stay stay) -> kindOf(stay).ordinal())
                        .thenComparingInt(Stay::place)
                        .thenComparingInt(Stay::start))
                .map(stay -> new Bar(
                        lister.valueName(stay.value()),
                        kindOf(stay) == Kind.REMADE ? "remade" : allocation.nameOf(stay.place()),
                        kindOf(stay),
                        (double) stay.start() / Placements.POINTS_PER_STEP,
                        (double) stay.end() / Placements.POINTS_PER_STEP))
                .toList();
        return new RegisterChart(steps, bars);
    }

    private static Kind kindOf(Stay stay) {
        if (stay.place() == Placements.NOWHERE) return Kind.REMADE;
        return Allocation.isSpillPlace(stay.place()) ? Kind.SPILL : Kind.REGISTER;
    }
}
