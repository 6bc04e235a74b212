package dev.whet.interp;

import dev.whet.analysis.IntList;
import dev.whet.ir.Signature;
import dev.whet.ir.Signature.Parameter;
import org.jspecify.annotations.Nullable;

/// One call instruction: where its arguments are, and what it called last.
final class CallSite {
    /// @param plain whether the callee is a routine that expects just these scalars, so that copying words passes them
    record Target(long address, Callee callee, boolean plain) {}

    final Signature signature;

    /// The place of each word of the arguments.
    final int[] argumentWords;

    private final int[] arguments;
    private final Passing[] passings;
    private final Passing result;
    private final boolean direct;
    private @Nullable Target lastTarget;

    CallSite(Signature signature, @Nullable Callee directCallee, int[] arguments) {
        this.signature = signature;
        this.arguments = arguments;
        this.passings = new Passing[arguments.length];
        this.result = Passing.ofResults(signature);
        this.direct = directCallee != null;
        IntList words = new IntList();
        for (int i = 0; i < arguments.length; i++) {
            Parameter parameter = signature.parameters().get(i);
            passings[i] = Passing.of(parameter);
            for (int word = 0; word < FrameLayout.wordsIn(parameter.type()); word++) words.add(arguments[i] + word);
        }
        this.argumentWords = words.toArray();
        if (directCallee != null) lastTarget = target(0, directCallee);
    }

    /// @param address the function pointer, which a direct call ignores
    Target resolve(Program program, long address) {
        Target target = lastTarget;
        if (target == null || !(direct || target.address() == address)) {
            target = target(address, program.calleeAt(address));
            lastTarget = target;
        }
        return target;
    }

    private Target target(long address, Callee callee) {
        return new Target(
                address,
                callee,
                callee instanceof Routine routine && matches(routine.function().signature()));
    }

    private boolean matches(Signature expected) {
        if (expected.isVariadic() || expected.parameters().size() != arguments.length) return false;
        for (int i = 0; i < arguments.length; i++) {
            Parameter wanted = expected.parameters().get(i);
            Parameter given = signature.parameters().get(i);
            if (wanted.type() != given.type() || wanted.byValue() != null || given.byValue() != null) return false;
        }
        return (expected.returnedAggregate() == null) == (signature.returnedAggregate() == null);
    }

    Passing result() {
        return result;
    }

    /// Where the caller wants the aggregate that is returned.
    long destination(long[] words) {
        return words[arguments[0]];
    }

    /// The arguments as the ABI passes them.
    ///
    /// @param first 1 to leave out the destination of an aggregate that comes back in registers
    Arguments gather(long[] words, Memory memory, int first) {
        Arguments gathered =
                new Arguments(signature.isVariadic() ? signature.fixedCount() - first : Signature.NOT_VARIADIC);
        for (int i = first; i < arguments.length; i++) {
            Passing passing = passings[i];
            long word = words[arguments[i]];
            if (passing.isAggregate()) gathered.addAggregate(passing, memory, word);
            else gathered.add(passing, word, passing.words() > 1 ? words[arguments[i] + 1] : 0);
        }
        return gathered;
    }
}
