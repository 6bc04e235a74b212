package dev.whet.lang;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The text of a program, line by line, with enough known about each line to number the blocks and colour the changes.
public final class Listing {
    private static final String RED = "\u001b[31m";
    private static final String BLUE = "\u001b[34m";
    private static final String PLAIN = "\u001b[0m";

    public enum Kind {
        /// Belongs to no block, and ends the one before it.
        FRAME,
        LABEL,
        INSTRUCTION,
        /// The last instruction of a block.
        JUMP
    }

    /// One line of the listing.
    ///
    /// @param position where in the source the instruction came from, or 0
    /// @param counts whether the line is part of the instrumentation
    public record Line(Kind kind, String text, int position, boolean counts) {
        public static Line frame(String text) {
            return new Line(Kind.FRAME, text, 0, false);
        }
    }

    private final List<Line> lines;

    public Listing(List<Line> lines) {
        this.lines = lines;
    }

    /// The listing as text.
    ///
    /// @param blocks whether each basic block gets a heading `BBn`
    /// @param original if given, instrumentation is blue, and instructions that are not in this listing are red
    public String render(boolean blocks, @Nullable Listing original) {
        Set<Line> unchanged = original == null ? Set.of() : new HashSet<>(original.lines);
        StringBuilder text = new StringBuilder();
        int blockCount = 0;
        boolean inBlock = false;
        for (Line line : lines) {
            if (blocks && line.kind != Kind.FRAME && (!inBlock || line.kind == Kind.LABEL)) {
                text.append("BB").append(++blockCount).append('\n');
            }
            inBlock = line.kind == Kind.LABEL || line.kind == Kind.INSTRUCTION;
            if (original != null && (line.counts || (line.kind == Kind.INSTRUCTION && !unchanged.contains(line)))) {
                text.append(line.counts ? BLUE : RED).append(line.text).append(PLAIN);
            } else {
                text.append(line.text);
            }
            text.append('\n');
        }
        return text.toString();
    }
}
