package dev.whet.debug;

import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.source.Sources;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One copy of a function's body in place of a call. The copied instructions get positions of their own, which lead
/// back here.
public final class InlinedCall {
    /// What a position of copied code stands for.
    record Copy(int original, InlinedCall call) {}

    /// The callee's description, apart from any code.
    final Entry origin;

    /// That of the call, which may itself be in a copy.
    final int position;

    private final DebugInfo info;
    private final Map<Integer, Integer> positions = new HashMap<>();

    /// The copies of the calls that had been inlined in the callee.
    private final Map<InlinedCall, InlinedCall> nested = new HashMap<>();

    InlinedCall(DebugInfo info, Entry origin, int position) {
        this.info = info;
        this.origin = origin;
        this.position = position;
    }

    /// Starts to describe the inlining of `callee` at `call`; null without `-g`.
    public static @Nullable InlinedCall of(Instruction call, Function callee) {
        DebugInfo info = DebugInfo.of(call.block().function().module());
        return info == null
                ? null
                : new InlinedCall(info, info.subprogram(callee).abstractEntry(), call.position());
    }

    /// The position for the copy of the callee's code at `inCallee`.
    public int positionFor(int inCallee) {
        if (inCallee == Sources.NONE) return inCallee;
        Integer known = positions.get(inCallee);
        if (known != null) return known;
        Copy earlier = info.copyAt(inCallee);
        int fresh = info.addCopy(
                earlier == null ? new Copy(inCallee, this) : new Copy(earlier.original, copyOf(earlier.call)));
        positions.put(inCallee, fresh);
        return fresh;
    }

    private InlinedCall copyOf(InlinedCall inner) {
        InlinedCall copy = nested.get(inner);
        if (copy == null) {
            copy = new InlinedCall(info, inner.origin, positionFor(inner.position));
            nested.put(inner, copy);
        }
        return copy;
    }

    Entry describe() {
        Entry entry = new Entry(Tag.INLINED_SUBROUTINE).set(Property.ABSTRACT_ORIGIN, origin);
        SourceLine line = info.lineOf(position, false);
        return line == null ? entry : entry.set(Property.CALL_FILE, line.file()).set(Property.CALL_LINE, line.line());
    }
}
