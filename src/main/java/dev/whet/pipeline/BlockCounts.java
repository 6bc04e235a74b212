package dev.whet.pipeline;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/// How often one run of a program entered each block.
///
/// @param entries by the name of a function, and then by block id
/// @param evaluations the operators that ran; empty once a teaching language has been lowered, and so has other ones
public record BlockCounts(Map<String, List<Long>> entries, OptionalLong evaluations) {}
