package dev.whet.lang.c.lower;

import dev.whet.ir.Slot;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/// Lets large variables whose blocks are never active together share their place in the frame.
///
/// Two variables share only if they hold one type of element, where the optimizer goes by types. So it never takes
/// accesses to the one to be independent of those to the other, and need not know that there were two.
final class SlotPool {
    /// Smaller variables keep their own slots, since those may dissolve into registers.
    private static final int LEAST_SHARED_SIZE = 128;

    private final Emitter code;
    private final boolean strictAliasing;
    private final IdentityHashMap<CType, Deque<Slot>> freeByElement = new IdentityHashMap<>();

    /// The slots of the open blocks, innermost last.
    private final List<Loan> loans = new ArrayList<>();

    private record Loan(Slot slot, Deque<Slot> pool) {}

    SlotPool(Emitter code, LoweringOptions options) {
        this.code = code;
        this.strictAliasing = options.strictAliasing() && options.optimized();
    }

    static boolean isWorthSharing(Variable variable) {
        return variable.isAutomatic()
                && variable.size() >= LEAST_SHARED_SIZE
                && variable.size() <= IrTypes.MAX_OBJECT_SIZE;
    }

    /// A slot that is the variable's alone until [#releaseTo] frees it.
    Slot lend(Variable variable) {
        Deque<Slot> pool = freeByElement.computeIfAbsent(elementOf(variable.type()), _ -> new ArrayDeque<>());
        Slot slot = pool.isEmpty() ? code.newSlot(1, 1, variable.name()) : pool.pop();
        slot.grow((int) variable.size(), IrTypes.alignment(variable));
        if (Types.containsArray(variable.type())) slot.setBuffer(true);
        loans.add(new Loan(slot, pool));
        return slot;
    }

    int depth() {
        return loans.size();
    }

    void releaseTo(int depth) {
        while (loans.size() > depth) {
            Loan loan = loans.removeLast();
            loan.pool.push(loan.slot);
        }
    }

    private CType elementOf(CType type) {
        CType element = type.elementType();
        if (element != null) return elementOf(element);
        if (!strictAliasing || type.size() == 1) return BasicType.CHAR;
        return type.unqualified();
    }
}
