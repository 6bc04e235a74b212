package dev.whet.codegen.object;

import java.util.List;

/// How to unwind through the function that takes `size` bytes from the [LocalLabel] named `startLabel`.
public record UnwindRecord(String startLabel, int size, List<UnwindStep> steps) {}
