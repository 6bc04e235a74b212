package dev.whet.target.x64.emit;

import dev.whet.debug.DebugInfo;
import dev.whet.debug.Scope;
import dev.whet.debug.SourceLine;
import dev.whet.debug.Subprogram;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.source.Sources;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.Linking;
import dev.whet.target.x64.isa.Pseudo;
import org.jspecify.annotations.Nullable;

/// Marks, as a function is emitted, where each source line and each scope starts.
///
/// A debugger stops where a row of the line table starts. So a row starts where the line changes, and in each block,
/// which control may reach from any line; but never at a jump, whose position is only that of the code before it.
final class DebugMarks {
    private final Function function;
    private final DebugInfo info;
    private final Subprogram subprogram;
    private final Assembler out;
    private final String start;
    private int labelCount;
    private Scope scope;
    private @Nullable SourceLine line;
    private int position;
    private boolean inPrologue = true;

    /// Starts at the function's first byte.
    DebugMarks(Function function, DebugInfo info, Assembler out) {
        this.function = function;
        this.info = info;
        this.subprogram = info.subprogram(function);
        this.out = out;
        this.scope = subprogram.body();
        this.start = newLabel();
        startRow(info.lineOf(function.position(), false));
    }

    void enter(Block block) {
        if (inPrologue) return;
        line = null;
        position = Sources.NONE;
        // The allocator's moves have no position, and belong to the code that they prepare.
        Instruction first = block.first();
        while (first != null && first.position() == Sources.NONE) first = first.next();
        if (first != null) before(first);
    }

    void before(Instruction instruction) {
        int next = instruction.position();
        if (next == position || next == Sources.NONE || instruction.op() == Op.JUMP) return;
        if (inPrologue && (next == function.position() || instruction.opcode() == Pseudo.PROLOGUE)) return;
        if (instruction.opcode() == Pseudo.RESULT_IN || instruction.op() == Op.UNREACHABLE) return;
        position = next;

        Scope inner = subprogram.scopeAt(next);
        if (inner != scope) scope.giveWayTo(inner, newLabel());
        if (inner != scope && !subprogram.isSteppable()) line = null; // Each stretch of an inlined call starts a row.
        scope = inner;

        SourceLine wanted = info.lineOf(next, inPrologue);
        if (wanted == null) return;
        if (inPrologue || line == null || line.line() != wanted.line() || line.file() != wanted.file()) {
            startRow(wanted);
        }
        inPrologue = false;
    }

    /// Ends at the function's last byte.
    void finish() {
        String end = newLabel();
        scope.giveWayTo(subprogram.body(), end);
        Frame frame = Frame.of(function);
        for (Slot slot : subprogram.slots()) {
            subprogram.place(slot, frame.offsetOf(slot) - frame.depth());
        }
        subprogram.finish(start, end);
    }

    private void startRow(@Nullable SourceLine row) {
        if (row != null) out.line(row);
        line = row;
    }

    private String newLabel() {
        String name = Linking.labelPrefix(function) + "mark" + labelCount++;
        out.name(name);
        return name;
    }
}
