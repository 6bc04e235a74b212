package dev.whet.opt;

import dev.whet.analysis.CostModel;

/// What a pass may use besides the code itself.
public record PassContext(CostModel costs, Remarks remarks) {}
