package dev.whet.prove;

import com.microsoft.z3.Context;
import com.microsoft.z3.Native;

/// The Z3 that Maven fetches, in this process.
final class BundledZ3 implements Solver, AutoCloseable {
    private final Context context = new Context();

    @Override
    public String run(String script) {
        return Native.evalSmtlib2String(context.nCtx(), "(reset)\n" + script);
    }

    @Override
    public void close() {
        context.close();
    }
}
