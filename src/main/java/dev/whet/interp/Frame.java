package dev.whet.interp;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One call in progress.
final class Frame {
    final long[] words;
    final @Nullable Frame caller;

    /// Where the caller goes on.
    final Step continuation;

    /// The stack pointer to go back to on return.
    final long callerStack;

    /// The address of a `va_list` that starts after the fixed parameters.
    long variadicArguments;

    /// The places that `setjmp` has marked here, by the number that it left in the buffer.
    @Nullable
    Map<Long, Step> jumpTargets;

    Frame(long[] words, @Nullable Frame caller, Step continuation, long callerStack) {
        this.words = words;
        this.caller = caller;
        this.continuation = continuation;
        this.callerStack = callerStack;
    }
}
