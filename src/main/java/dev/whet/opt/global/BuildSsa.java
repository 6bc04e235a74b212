package dev.whet.opt.global;

import dev.whet.ir.Function;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.SsaRepair;

/// Puts a function into pruned SSA form and propagates its copies. [SsaRepair] has the method.
///
///     x = 1; if c: x = 2; use x     =>     if c: ...; x = phi 1, 2; use x
public final class BuildSsa implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        if (!function.isSsa()) {
            SsaRepair.run(function);
        }
    }
}
