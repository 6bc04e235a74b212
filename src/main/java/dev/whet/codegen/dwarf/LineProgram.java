package dev.whet.codegen.dwarf;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.LineRow;
import dev.whet.codegen.object.RelocationKind;
import dev.whet.debug.SourceLine;
import java.util.List;

/// Writes `.debug_line`: a program whose run lists the source line of each address (DWARF 4, section 6.2). Each
/// function is a sequence of its own, so that the linker may move or drop it.
final class LineProgram {
    private static final int EXTENDED = 0;
    private static final int ADVANCE_ADDRESS = 2;
    private static final int ADVANCE_LINE = 3;
    private static final int SET_FILE = 4;
    private static final int SET_COLUMN = 5;
    private static final int SET_PROLOGUE_END = 10;
    private static final int END_SEQUENCE = 1;
    private static final int SET_ADDRESS = 2;
    private static final byte[] STANDARD_OPERAND_COUNTS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

    // A special opcode advances both address and line and adds a row, in one byte.
    private static final int FIRST_SPECIAL = STANDARD_OPERAND_COUNTS.length + 1;
    private static final int LINE_BASE = -5;
    private static final int LINE_RANGE = 14;
    private static final int MAX_SPECIAL_ADVANCE = (256 - FIRST_SPECIAL) / LINE_RANGE - 1;

    private static final LineRow INITIAL = new LineRow(0, new SourceLine(1, 1, 0, false));

    private final Chunk out = new Chunk();

    LineProgram(List<String> files) {
        out.put32(0); // The lengths of the whole and of the header are filled in later.
        out.put16(DebugSections.VERSION);
        out.put32(0);
        int start = out.size();
        out.put8(1); // Addresses count bytes.
        out.put8(1); // An instruction is one operation.
        out.put8(1); // Every row starts a statement.
        out.put8(LINE_BASE);
        out.put8(LINE_RANGE);
        out.put8(FIRST_SPECIAL);
        out.put(STANDARD_OPERAND_COUNTS);
        out.put8(0); // No directories: each name is a whole path.
        for (String file : files) {
            out.putText(file);
            out.fill(3, 0); // No directory, time or size.
        }
        out.put8(0);
        out.patch32(start - Integer.BYTES, out.size() - start);
    }

    /// Adds the rows of the `size` bytes of code at the label `start`.
    void addSequence(String start, List<LineRow> rows, int size) {
        if (rows.isEmpty()) return;
        extended(SET_ADDRESS, Long.BYTES);
        out.putReference(RelocationKind.ABSOLUTE_64, start, 0);
        LineRow previous = INITIAL;
        for (LineRow row : rows) {
            addRow(previous.line(), row.line(), row.codeOffset() - previous.codeOffset());
            previous = row;
        }
        standard(ADVANCE_ADDRESS, size - previous.codeOffset());
        extended(END_SEQUENCE, 0);
    }

    Chunk finish() {
        out.patch32(0, out.size() - Integer.BYTES);
        return out;
    }

    private void addRow(SourceLine previous, SourceLine next, int distance) {
        if (next.file() != previous.file()) standard(SET_FILE, next.file());
        if (next.column() != previous.column()) standard(SET_COLUMN, next.column());
        if (next.endsPrologue()) out.put8(SET_PROLOGUE_END);
        int lines = next.line() - previous.line();
        if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE) {
            out.put8(ADVANCE_LINE);
            out.putSigned(lines);
            lines = 0;
        }
        int bytes = distance;
        if (bytes > MAX_SPECIAL_ADVANCE) {
            standard(ADVANCE_ADDRESS, bytes);
            bytes = 0;
        }
        out.put8(FIRST_SPECIAL + bytes * LINE_RANGE + lines - LINE_BASE);
    }

    private void standard(int opcode, int operand) {
        out.put8(opcode);
        out.putUnsigned(operand);
    }

    private void extended(int opcode, int operandSize) {
        standard(EXTENDED, 1 + operandSize);
        out.put8(opcode);
    }
}
