package dev.whet.debug;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Slot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The description of one function. Only the thread that is compiling the function changes it.
///
/// Instructions carry only source positions, so those are what ties code to scopes.
public final class Subprogram {
    private final Entry entry;
    private final Scope body = new Scope(null);
    private final Map<Integer, Scope> scopes = new HashMap<>();
    private final Map<Slot, Integer> slotOffsets = new LinkedHashMap<>();
    private List<String> bounds = List.of();
    private boolean steppable;

    Subprogram(Entry entry) {
        this.entry = entry;
    }

    public Entry entry() {
        return entry;
    }

    public Scope body() {
        return body;
    }

    /// Whether the code is unoptimized and keeps its variables in slots, so that a debugger can follow each statement.
    public boolean isSteppable() {
        return steppable;
    }

    public void makeSteppable() {
        steppable = true;
    }

    /// Puts the instructions that have this position in `scope`.
    public void assign(int position, Scope scope) {
        if (steppable) scopes.put(position, scope);
    }

    public Scope scopeAt(int position) {
        return scopes.getOrDefault(position, body);
    }

    /// The address of a slot, which from now on has a place in the frame even if no instruction uses it.
    public Formula addressOf(Slot slot) {
        slotOffsets.put(slot, 0);
        return new Formula.SlotAddress(this, slot);
    }

    public List<Slot> slots() {
        return List.copyOf(slotOffsets.keySet());
    }

    /// Records a slot's offset from the frame address.
    public void place(Slot slot, int offset) {
        slotOffsets.put(slot, offset);
    }

    public int offsetOf(Slot slot) {
        return requireNonNull(slotOffsets.get(slot));
    }

    /// Completes the entry, once the function has been emitted between two labels.
    public void finish(String start, String end) {
        bounds = List.of(start, end);
        entry.cover(bounds).set(Property.FRAME_BASE, new Formula.FrameAddress());
        body.describeIn(entry);
    }

    /// The labels of the code's start and end; none if it has not been emitted.
    public List<String> bounds() {
        return bounds;
    }
}
