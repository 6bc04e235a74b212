package dev.whet.debug;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Slot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The description of one function. Only the thread that is compiling the function changes it.
///
/// Instructions carry only source positions, so those are what ties code to scopes.
public final class Subprogram {
    private static final int WAS_INLINED = 1;

    private final DebugInfo info;
    private final Entry entry;
    private final Map<InlinedCall, Scope> inlined = new HashMap<>();
    private final Set<Entry> origins = new LinkedHashSet<>();
    private @Nullable Entry abstractEntry;
    private final Scope body;
    private final Map<Integer, Scope> scopes = new HashMap<>();
    private final Map<Slot, Integer> slotOffsets = new LinkedHashMap<>();
    private List<String> bounds = List.of();
    private boolean steppable;

    Subprogram(DebugInfo info, Entry entry) {
        this.info = info;
        this.entry = entry;
        this.body = new Scope(null, entry);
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
        InlinedCall.Copy copy = info.copyAt(position);
        if (copy == null) return scopes.getOrDefault(position, body);
        InlinedCall call = copy.call();
        Scope scope = inlined.get(call);
        if (scope == null) {
            scope = scopeAt(call.position).newChild(call.describe());
            inlined.put(call, scope);
            origins.add(call.origin);
        }
        return scope;
    }

    /// What inlined copies of the function refer to. Any thread may ask, until the function is emitted.
    synchronized Entry abstractEntry() {
        if (abstractEntry == null) {
            abstractEntry = entry.copy().set(Property.INLINE, WAS_INLINED);
            for (Entry variable : body.variables()) abstractEntry.children().add(variable.copy());
        }
        return abstractEntry;
    }

    /// The entries of the functions that have been inlined here.
    public Set<Entry> origins() {
        return origins;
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
        body.describe();
    }

    /// The labels of the code's start and end; none if it has not been emitted.
    public List<String> bounds() {
        return bounds;
    }
}
