package dev.whet.target.x64.frame;

import dev.whet.ir.CodeOption;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.Slot;
import dev.whet.source.CompileException;
import dev.whet.target.x64.isa.Reg;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One function's stack frame. From high addresses to low, it holds:
///
///     arguments from the caller    <- the frame address, a multiple of 16
///     return address
///     saved registers              <- rbp points at the first, if there is a frame pointer
///     the guard word, if any
///     slots: arrays first, then the largest
///     what alloca took
///     arguments for callees        <- rsp
///
/// A function that calls nothing leaves up to 128 bytes of that below `rsp`, in the red zone.
public final class Frame {
    /// The alignment of `rsp` at a call, and so the most that a slot can have.
    public static final int ALIGNMENT = 16;

    public static final int WORD = Long.BYTES;

    public static final int PAGE_SIZE = 4096;

    private static final int RED_ZONE = 128;
    /// Leaves room in a 32-bit displacement for the caller's arguments.
    private static final long MAX_SIZE = Integer.MAX_VALUE - (1L << 24);

    /// The least size of an array that `-fstack-protector` guards, as in gcc.
    private static final int GUARDED_BUFFER = 8;

    private final Function function;
    private final Slot incoming;
    private final Slot outgoing;
    private final List<Reg> saved = new ArrayList<>();
    private long outgoingSize;
    private boolean growing;
    private boolean linked;
    private @Nullable Slot guard;
    private int allocated;
    /// By slot id: the offset from the frame address.
    private int[] offsets = {};

    private Frame(Function function) {
        this.function = function;
        this.incoming = function.newSlot(0, ALIGNMENT, "incoming");
        this.outgoing = function.newSlot(0, ALIGNMENT, "outgoing");
        this.linked = function.module().has(CodeOption.FRAME_POINTER);
    }

    public static Frame of(Function function) {
        Frame frame = function.attachment(Frame.class);
        if (frame == null) {
            frame = new Frame(function);
            function.attach(Frame.class, frame);
        }
        return frame;
    }

    public static long roundUp(long size, int alignment) {
        return (size + alignment - 1) & -alignment;
    }

    /// Stands for the arguments that the caller put on the stack.
    public Slot incoming() {
        return incoming;
    }

    /// Stands for the arguments that this function puts on the stack.
    public Slot outgoing() {
        return outgoing;
    }

    public void reserveOutgoing(long size) {
        outgoingSize = Math.max(outgoingSize, roundUp(size, ALIGNMENT));
    }

    public long outgoingSize() {
        return outgoingSize;
    }

    /// Notes that the function moves `rsp` itself, so that its slots have to be reached from `rbp`.
    public void allowGrowth() {
        growing = true;
        keepFramePointer();
    }

    public void keepFramePointer() {
        linked = true;
    }

    public boolean hasFramePointer() {
        return linked;
    }

    /// The word that shows whether a buffer has overflowed, if the frame has one.
    public @Nullable Slot guard() {
        return guard;
    }

    /// Whether the stack may grow only a page at a time.
    public boolean isProbed() {
        return function.module().has(CodeOption.PROBE_STACK);
    }

    /// Whether the prologue has to probe. A smaller frame's next call touches the stack soon enough.
    public boolean needsProbes() {
        return isProbed() && allocated + RED_ZONE >= PAGE_SIZE;
    }

    /// Whether the prologue cannot be put off until a path needs it.
    boolean startsOnEntry() {
        return linked || guard != null || needsProbes();
    }

    /// The registers that the prologue pushes, in order.
    public List<Reg> savedRegisters() {
        return saved;
    }

    /// How far the prologue lowers `rsp` after its pushes.
    public int allocatedSize() {
        return allocated;
    }

    /// The register that slots are reached from.
    public Reg base() {
        return linked ? Reg.RBP : Reg.RSP;
    }

    /// How far the frame address is above [#base], once the prologue has run.
    public int depth() {
        return linked ? 2 * WORD : pushedSize() + allocated;
    }

    /// The register that this slot is reached from.
    public Reg baseOf(Slot slot) {
        return slot.equals(outgoing) ? Reg.RSP : base();
    }

    public int offsetOf(Slot slot) {
        return slot.equals(outgoing) ? 0 : offsets[slot.id()] + depth();
    }

    /// Places the slots that are in use. Small ones go nearest to `rsp`, where displacements are shortest.
    void layOut(List<Slot> used, long savedSet, boolean calls) {
        if (linked) saved.add(Reg.RBP);
        for (long rest = savedSet; rest != 0; rest &= rest - 1) {
            saved.add(Reg.of(Long.numberOfTrailingZeros(rest)));
        }
        used.remove(incoming);
        used.remove(outgoing);
        used.sort((first, second) -> Integer.compare(first.size(), second.size()));
        if (wantsGuard(used)) {
            // An array that overflows then reaches the guard without passing over other variables.
            used.sort(Comparator.comparing(Slot::isBuffer));
            guard = function.newSlot(WORD, WORD, "guard");
            used.add(guard);
        }
        offsets = new int[function.slotCount()];
        long top = outgoingSize;
        for (Slot slot : used) {
            top = roundUp(top, Math.min(slot.alignment(), ALIGNMENT));
            offsets[slot.id()] = (int) top;
            top += slot.size();
        }
        long size = roundUp(top + pushedSize(), ALIGNMENT);
        if (size > MAX_SIZE) {
            throw new CompileException(
                    function.position(), "the variables of '" + function.name() + "' need more than 2 GB of stack");
        }
        for (Slot slot : used) {
            offsets[slot.id()] -= (int) size;
        }
        boolean redZone =
                !calls && !growing && guard == null && !function.module().has(CodeOption.NO_RED_ZONE);
        allocated = Math.max(0, (int) size - pushedSize() - (redZone ? RED_ZONE : 0));
    }

    private boolean wantsGuard(List<Slot> used) {
        Module module = function.module();
        if (function.has(Function.Attribute.NO_STACK_GUARD)) return false;
        if (module.has(CodeOption.GUARD_ALL)) return true;
        boolean strong = module.has(CodeOption.GUARD_VARIABLES);
        if (!strong && !module.has(CodeOption.GUARD_BUFFERS)) return false;
        for (Slot slot : used) {
            if (slot.isBuffer() && slot.size() >= GUARDED_BUFFER) return true;
            // Spill slots have no names.
            if (strong && (slot.isBuffer() || slot.name() != null)) return true;
        }
        return growing;
    }

    /// The size of the return address and the saved registers.
    private int pushedSize() {
        return WORD * (1 + saved.size());
    }
}
