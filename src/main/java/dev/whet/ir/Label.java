package dev.whet.ir;

/// A place in a function whose address is taken, for a computed jump.
///
/// A function has at most one [Op#JUMP_INDIRECT], and label `i` names that instruction's successor `i`. So labels
/// follow edges, not blocks, and passes may split, merge and bypass blocks freely. If the jump has been deleted, the
/// label is some address inside the function.
public final class Label extends Symbol {
    private final Function function;
    private final int index;

    Label(Function function, int index) {
        super(nameOf(function, index));
        this.function = function;
        this.index = index;
        setLinkage(Linkage.INTERNAL);
    }

    static String nameOf(Function function, int index) {
        return function.name() + ".label." + index;
    }

    public Function function() {
        return function;
    }

    public int index() {
        return index;
    }

    @Override
    public boolean isDefined() {
        return true;
    }
}
