package dev.whet.ir;

import java.util.List;

/// The cases of an [Op#SWITCH], sorted by signed value and disjoint. Any other value goes to successor 0.
public record Cases(List<Case> all) implements Detail {
    /// The values from `low` to `high` inclusive, sign-extended like constants, go to the given successor.
    public record Case(long low, long high, int successor) {}

    /// The index of the successor that `value` selects.
    public int successorFor(long value) {
        int from = 0;
        int to = all.size();
        while (from < to) {
            int middle = (from + to) >>> 1;
            Case candidate = all.get(middle);
            if (value < candidate.low()) {
                to = middle;
            } else if (value > candidate.high()) {
                from = middle + 1;
            } else {
                return candidate.successor();
            }
        }
        return 0;
    }
}
