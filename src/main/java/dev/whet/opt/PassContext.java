package dev.whet.opt;

import dev.whet.analysis.CostModel;

/// What a pass may use besides the code itself.
///
/// @param checking whether a pass that can check its own result should, whatever that costs
public record PassContext(CostModel costs, Remarks remarks, boolean checking) {
    public PassContext(CostModel costs, Remarks remarks) {
        this(costs, remarks, false);
    }
}
