package dev.whet.interp;

import java.util.HashMap;
import java.util.Map;

/// `setjmp` and `longjmp` for one thread. The buffer holds the stack pointer and a number, by which the frame that
/// called `setjmp` knows where to go on.
final class LongJumps {
    /// A `longjmp` on its way out to the executor's loop.
    static final class Jump extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final long mark;
        private final long stackPointer;
        private final long value;
        private final int position;

        private Jump(long mark, long stackPointer, long value, int position) {
            super(null, null, false, false);
            this.mark = mark;
            this.stackPointer = stackPointer;
            this.value = value;
            this.position = position;
        }
    }

    private final Executor executor;
    private long lastMark;

    LongJumps(Executor executor) {
        this.executor = executor;
    }

    long set(long buffer) {
        Frame frame = executor.frame;
        if (frame.jumpTargets == null) frame.jumpTargets = new HashMap<>();
        executor.memory.putLong(buffer, markFor(frame.jumpTargets, executor.currentCall.next));
        executor.memory.putLong(buffer + Long.BYTES, executor.stack.pointer);
        return 0;
    }

    /// A `setjmp` in a loop gets the same number each time.
    private long markFor(Map<Long, Step> targets, Step target) {
        for (Map.Entry<Long, Step> entry : targets.entrySet()) {
            if (entry.getValue().equals(target)) return entry.getKey();
        }
        targets.put(++lastMark, target);
        return lastMark;
    }

    Jump jump(long buffer, int value) {
        Memory memory = executor.memory;
        int position = executor.currentCall.source.position();
        return new Jump(memory.getLong(buffer), memory.getLong(buffer + Long.BYTES), value == 0 ? 1 : value, position);
    }

    /// Unwinds to the jump's frame and returns the step to go on with. If that frame is beyond the C library's, the
    /// jump is thrown on.
    Step land(Jump jump, boolean outermost) {
        for (Frame frame = executor.frame; frame != null; frame = frame.caller) {
            Step target = frame.jumpTargets == null ? null : frame.jumpTargets.get(jump.mark);
            if (target != null) {
                executor.frame = frame;
                executor.stack.pointer = jump.stackPointer;
                frame.words[FrameLayout.RESULT] = jump.value;
                return target;
            }
        }
        if (!outermost) throw jump;
        throw ProgramStop.fault(ProgramStop.SIGSEGV, "longjmp to a function that is no longer running")
                .at(jump.position);
    }
}
