package dev.whet.prove;

import com.microsoft.z3.Context;
import com.microsoft.z3.Native;

/// The Z3 that Maven fetches, in this process.
final class BundledZ3 implements Solver {
    /// A context that has been used, even if it is reset, takes a different number of steps.
    @Override
    public String run(String script) {
        try (var context = new Context()) {
            return Native.evalSmtlib2String(context.nCtx(), script);
        }
    }
}
