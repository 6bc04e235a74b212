package dev.whet.target.x64.asm;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.IntList;
import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.FunctionCode;
import dev.whet.codegen.object.LineRow;
import dev.whet.codegen.object.Relocation;
import dev.whet.codegen.object.RelocationKind;
import dev.whet.codegen.object.UnwindStep;
import dev.whet.debug.SourceLine;
import dev.whet.ir.Type;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Assembles a function into bytes.
///
/// Everything of fixed size is encoded at once. Jumps and padding are left out, as *gaps*, until all places are known.
/// Every jump then starts short, and those that cannot reach grow until none has to (Szymanski, "Assembling Code for
/// Machines with Span-Dependent Instructions", 1978). Real code settles in two or three rounds; past a fixed number,
/// all jumps are made long, which keeps the time linear.
public final class BinaryAssembler implements Assembler {
    private static final int MAX_ROUNDS = 12;
    private static final int SHORT_JUMP = 2;
    private static final int PADDING = -1;

    /// The recommended instructions that do nothing, by length, with the first byte highest.
    private static final long[] NOPS = {
        0, 0x90, 0x6690, 0x0F1F00, 0x0F1F4000, 0x0F1F440000L, 0x660F1F440000L, 0x0F1F8000000000L, 0x0F1F840000000000L
    };

    /// A point in the code: after `offset` fixed bytes and `gaps` gaps.
    private record Point(int offset, int gaps) {}

    private record NamedPoint(String name, Point point) {}

    private record LinePoint(SourceLine line, Point point) {}

    /// A jump to `place`, or padding.
    private static final class Gap {
        final int offset;
        final @Nullable Condition condition;
        final int place;
        int size = SHORT_JUMP;

        Gap(int offset, @Nullable Condition condition, int place) {
            this.offset = offset;
            this.condition = condition;
            this.place = place;
        }

        boolean isShortJump() {
            return place != PADDING && size == SHORT_JUMP;
        }
    }

    private final Chunk fixed = new Chunk();
    private final Chunk constants = new Chunk();
    private final InstructionEncoder encoder = new InstructionEncoder(fixed);
    private boolean prefersVex;
    private final List<Gap> gaps = new ArrayList<>();
    private final List<NamedPoint> names = new ArrayList<>();
    private final List<LinePoint> lines = new ArrayList<>();
    private final List<UnwindStep> steps = new ArrayList<>();
    private final IntList gapsBeforeStep = new IntList();
    private @Nullable Point[] places = new Point[16];

    /// By gap: the total size of those before it.
    private int[] growth = {};

    @Override
    public void instruction(X64 opcode, Type type, @Nullable Condition condition, Operand... operands) {
        encoder.encode(opcode, type, condition, operands, prefersVex);
    }

    @Override
    public void preferVex() {
        prefersVex = true;
    }

    @Override
    public void jump(@Nullable Condition condition, int place) {
        gaps.add(new Gap(fixed.size(), condition, place));
    }

    @Override
    public void bind(int place) {
        if (place >= places.length) places = Arrays.copyOf(places, 2 * place);
        places[place] = here();
    }

    @Override
    public void name(String name) {
        names.add(new NamedPoint(name, here()));
    }

    @Override
    public void align() {
        gaps.add(new Gap(fixed.size(), null, PADDING));
    }

    @Override
    public void unwind(UnwindStep.Kind kind, Reg register, int offset) {
        steps.add(new UnwindStep(fixed.size(), kind, register.dwarfNumber(), offset));
        gapsBeforeStep.add(gaps.size());
    }

    @Override
    public void line(SourceLine line) {
        lines.add(new LinePoint(line, here()));
    }

    @Override
    public void literal(String name, int size, long low, long high) {
        constants.align(size, 0);
        constants.label(name, constants.size());
        if (size == Integer.BYTES) constants.put32((int) low);
        else constants.put64(low);
        for (int word = 1; word < size / Long.BYTES; word++) {
            constants.put64(word % 2 == 0 ? low : high);
        }
    }

    @Override
    public void table(String name, List<String> targets) {
        constants.align(Integer.BYTES, 0);
        int start = constants.size();
        constants.label(name, start);
        for (String target : targets) {
            constants.putReference(RelocationKind.RELATIVE_32, target, constants.size() - start);
        }
    }

    public FunctionCode finish() {
        sizeGaps();
        Chunk text = fillGaps();
        for (NamedPoint named : names) {
            text.label(named.name(), addressOf(named.point()));
        }
        for (int i = 0; i < steps.size(); i++) {
            UnwindStep step = steps.get(i);
            int address = step.codeOffset() + growth[gapsBeforeStep.get(i)];
            steps.set(i, new UnwindStep(address, step.kind(), step.register(), step.offset()));
        }
        List<LineRow> rows = new ArrayList<>();
        for (LinePoint line : lines) {
            rows.add(new LineRow(addressOf(line.point()), line.line()));
        }
        return new FunctionCode(text, constants, steps, rows);
    }

    private Point here() {
        return new Point(fixed.size(), gaps.size());
    }

    private int addressOf(Point point) {
        return point.offset() + growth[point.gaps()];
    }

    /// How far the jump in a gap goes, counted from its end.
    private int distance(int index) {
        Gap gap = gaps.get(index);
        return addressOf(requireNonNull(places[gap.place])) - (gap.offset + growth[index + 1]);
    }

    private void sizeGaps() {
        growth = new int[gaps.size() + 1];
        int round = 0;
        do {
            for (int i = 0; i < gaps.size(); i++) {
                Gap gap = gaps.get(i);
                if (gap.place == PADDING) gap.size = -(gap.offset + growth[i]) & (CODE_ALIGNMENT - 1);
                growth[i + 1] = growth[i] + gap.size;
            }
        } while (lengthenJumps(++round >= MAX_ROUNDS));
    }

    private boolean lengthenJumps(boolean all) {
        boolean changed = false;
        for (int i = 0; i < gaps.size(); i++) {
            Gap gap = gaps.get(i);
            if (gap.isShortJump() && (all || distance(i) != (byte) distance(i))) {
                gap.size = gap.condition == null ? 5 : 6;
                changed = true;
            }
        }
        return changed;
    }

    private Chunk fillGaps() {
        Chunk text = new Chunk();
        text.requireAlignment(CODE_ALIGNMENT);
        byte[] bytes = fixed.toByteArray();
        int copied = 0;
        for (int i = 0; i < gaps.size(); i++) {
            Gap gap = gaps.get(i);
            text.put(bytes, copied, gap.offset - copied);
            copied = gap.offset;
            if (gap.place == PADDING) pad(text, gap.size);
            else putJump(text, gap, distance(i));
        }
        text.put(bytes, copied, fixed.size() - copied);

        int passed = 0;
        for (Relocation relocation : fixed.relocations()) {
            while (passed < gaps.size() && gaps.get(passed).offset <= relocation.offset()) passed++;
            int address = relocation.offset() + growth[passed];
            text.relocate(address, relocation.kind(), relocation.symbol(), relocation.addend());
        }
        return text;
    }

    private static void putJump(Chunk text, Gap gap, int distance) {
        Condition condition = gap.condition;
        if (gap.isShortJump()) {
            text.put8(condition == null ? 0xEB : 0x70 + condition.encoding());
            text.put8(distance);
            return;
        }
        if (condition != null) text.put8(0x0F);
        text.put8(condition == null ? 0xE9 : 0x80 + condition.encoding());
        text.put32(distance);
    }

    private static void pad(Chunk text, int size) {
        for (int left = size; left > 0; left -= Long.BYTES) {
            int length = Math.min(left, Long.BYTES);
            for (int i = length - 1; i >= 0; i--) {
                text.put8((int) (NOPS[length] >> (Byte.SIZE * i)));
            }
        }
    }

    @Override
    public void verbatim(String lines) {
        throw new IllegalStateException("inline assembly needs the system assembler");
    }
}
