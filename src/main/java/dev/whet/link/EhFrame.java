package dev.whet.link;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.RelocationKind;
import dev.whet.codegen.object.UnwindRecord;
import dev.whet.codegen.object.UnwindStep;
import java.util.List;

/// Builds `.eh_frame`, from which debuggers, profilers and thread cancellation walk the stack.
///
/// One common entry says how a call leaves the frame, and an entry for each function lists its changes to that.
/// The layout is from the System V x86-64 ABI, and the instructions from DWARF 5, section 6.4.2.
final class EhFrame {
    private static final int STACK_POINTER = 7;
    private static final int RETURN_ADDRESS = 16;
    private static final int WORD = 8;
    private static final int RELATIVE_SIGNED_32 = 0x1b;

    private static final int NOP = 0x00;
    private static final int ADVANCE_8 = 0x02;
    private static final int ADVANCE_16 = 0x03;
    private static final int ADVANCE_32 = 0x04;
    private static final int REMEMBER_STATE = 0x0a;
    private static final int RESTORE_STATE = 0x0b;
    private static final int DEFINE_FRAME = 0x0c;

    // These three hold an operand in their low six bits.
    private static final int ADVANCE_6 = 0x40;
    private static final int SAVE_REGISTER = 0x80;
    private static final int RESTORE_REGISTER = 0xc0;

    private final Chunk out = new Chunk();

    private EhFrame() {}

    static Chunk of(List<UnwindRecord> records) {
        var frames = new EhFrame();
        frames.commonEntry();
        for (UnwindRecord record : records) {
            frames.functionEntry(record);
        }
        return frames.out;
    }

    private void commonEntry() {
        int start = beginEntry();
        out.put32(0); // Marks the common entry.
        out.put8(1); // The version.
        out.put(new byte[] {'z', 'R', 0}); // Extra data follows: its length, then how addresses are stored.
        out.putUnsigned(1); // The unit of code offsets.
        out.putSigned(-WORD); // The unit of stack offsets.
        out.putUnsigned(RETURN_ADDRESS);
        out.putUnsigned(1);
        out.put8(RELATIVE_SIGNED_32);
        step(new UnwindStep(0, UnwindStep.Kind.DEFINE_FRAME, STACK_POINTER, WORD));
        step(new UnwindStep(0, UnwindStep.Kind.SAVE_REGISTER, RETURN_ADDRESS, -WORD));
        endEntry(start);
    }

    private void functionEntry(UnwindRecord record) {
        int start = beginEntry();
        out.put32(out.size()); // The distance back to the common entry.
        out.putReference(RelocationKind.RELATIVE_32, record.startLabel(), 0);
        out.put32(record.size());
        out.putUnsigned(0); // No extra data.
        int codeOffset = 0;
        for (UnwindStep step : record.steps()) {
            advance(step.codeOffset() - codeOffset);
            codeOffset = step.codeOffset();
            step(step);
        }
        endEntry(start);
    }

    private int beginEntry() {
        out.put32(0);
        return out.size();
    }

    private void endEntry(int start) {
        out.align(WORD, NOP);
        out.patch32(start - Integer.BYTES, out.size() - start);
    }

    private void advance(int distance) {
        if (distance >= 1 << 16) {
            out.put8(ADVANCE_32);
            out.put32(distance);
        } else if (distance >= 1 << 8) {
            out.put8(ADVANCE_16);
            out.put16(distance);
        } else if (distance >= 1 << 6) {
            out.put8(ADVANCE_8);
            out.put8(distance);
        } else if (distance > 0) {
            out.put8(ADVANCE_6 | distance);
        }
    }

    private void step(UnwindStep step) {
        switch (step.kind()) {
            case DEFINE_FRAME -> {
                out.put8(DEFINE_FRAME);
                out.putUnsigned(step.register());
                out.putUnsigned(step.offset());
            }
            case SAVE_REGISTER -> {
                out.put8(SAVE_REGISTER | step.register());
                out.putUnsigned(step.offset() / -WORD);
            }
            case RESTORE_REGISTER -> out.put8(RESTORE_REGISTER | step.register());
            case REMEMBER_STATE -> out.put8(REMEMBER_STATE);
            case RESTORE_STATE -> out.put8(RESTORE_STATE);
        }
    }
}
