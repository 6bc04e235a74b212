package dev.whet.interp;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.whet.source.CompileException;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/// One thread's calls from the program to the C library.
///
/// The JVM changes the real `errno` at will, so the program has its own, which is the real one only during a call.
final class NativeCalls {
    private final Program program;
    private final CLibrary library;
    private final CLibrary.Reply reply = new CLibrary.Reply(Arena.ofAuto());
    private final long realErrno;

    /// What a callback threw. It cannot pass through the library's frames, so it waits for them to return.
    @Nullable
    Throwable pending;

    NativeCalls(Program program) {
        this.program = program;
        this.library = program.library();
        this.realErrno = library.call(library.find("__errno_location") != 0 ? "__errno_location" : "__error");
    }

    long errnoAddress() {
        return reply.errno.address();
    }

    /// Leaves the results in the caller's words, or in the memory that it gave for them.
    void call(Callee.Native callee, CallSite site, long[] words) {
        Passing result = site.result();
        if (result.mode() == Passing.Mode.X87) throw refusal(callee, "returns a long double");
        if (result.mode() == Passing.Mode.VECTOR) throw refusal(callee, "returns a vector");
        boolean inMemory = result.mode() == Passing.Mode.MEMORY;
        if (inMemory && result.isPadding()) throw refusal(callee, "returns a large structure of unnamed bit-fields");
        boolean unpack = result.isAggregate() && !inMemory;
        invoke(callee, site.gather(words, program.memory(), unpack ? 1 : 0), inMemory ? Passing.INTEGER : result);
        if (unpack) program.memory().copy(site.destination(words), reply.words.address(), result.size());
        words[FrameLayout.RESULT] = reply.word(0);
        words[FrameLayout.RESULT + 1] = reply.word(1);
        words[FrameLayout.EXTRA_RESULT] = reply.word(1);
    }

    long call(Callee.Native callee, Arguments arguments) {
        invoke(callee, arguments, Passing.INTEGER);
        return reply.word(0);
    }

    private void invoke(Callee.Native callee, Arguments arguments, Passing result) {
        if (arguments.hasVectors()) throw refusal(callee, "takes a vector");
        if (arguments.stackCount() > CLibrary.STACK_WORD_LIMIT) {
            throw refusal(callee, "takes more than " + CLibrary.STACK_WORD_LIMIT + " words on the stack");
        }
        if (program.end().isDone()) throw ProgramStop.exit(0); // Another thread has ended the program.
        PointerArguments.check(callee, arguments, program.memory());
        program.memory().putInt(realErrno, reply.errno.get(JAVA_INT, 0));
        library.call(callee.address(), arguments, result, reply);
        Throwable thrown = pending;
        pending = null;
        if (thrown != null) throw Program.rethrow(thrown);
    }

    private static CompileException refusal(Callee.Native callee, String reason) {
        return Builtins.refusal("call '" + callee.name() + "', which " + reason);
    }
}
