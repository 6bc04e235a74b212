package dev.whet.source;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/// The policy in force at each token, as `#pragma GCC diagnostic` changes it.
///
/// Positions do not tell which of two tokens comes first, since headers and macros have ranges of their own. So each
/// token that is read under a changed policy is logged, and the log is indexed only once a warning needs it.
public final class WarningRegions {
    private final WarningPolicy initial;
    private final Deque<WarningPolicy> saved = new ArrayDeque<>();
    private final Set<Warning> everEnabled = EnumSet.noneOf(Warning.class);
    private final Map<Integer, WarningPolicy> index = new HashMap<>();
    private WarningPolicy current;
    private int[] positions = new int[16];
    private WarningPolicy[] policies = new WarningPolicy[16];
    private int logged;

    WarningRegions(WarningPolicy initial) {
        this.initial = initial;
        this.current = initial;
        noteEnabled();
    }

    public void push() {
        saved.push(current);
    }

    /// Without a matching push, goes back to the command line's policy.
    public void pop() {
        current = saved.isEmpty() ? initial : saved.pop();
    }

    /// Changes what becomes of the warnings that `-Wname` governs, from here on.
    public void set(String name, WarningPolicy.Action action) {
        if (!WarningPolicy.knows(name)) return;
        current = current.copy();
        current.makeFatal(name, action == WarningPolicy.Action.FAIL);
        current.enable(name, action != WarningPolicy.Action.IGNORE);
        noteEnabled();
    }

    private void noteEnabled() {
        for (Warning warning : Warning.values()) {
            if (current.actionFor(warning, warning.byDefault) != WarningPolicy.Action.IGNORE) everEnabled.add(warning);
        }
    }

    /// Puts the token at `position` under the current policy.
    public void cover(int position) {
        if (current == initial) return;
        if (logged == positions.length) {
            positions = Arrays.copyOf(positions, 2 * logged);
            policies = Arrays.copyOf(policies, 2 * logged);
        }
        positions[logged] = position;
        policies[logged++] = current;
    }

    boolean wasEverEnabled(Warning warning) {
        return everEnabled.contains(warning);
    }

    WarningPolicy at(int position) {
        for (int i = 0; i < logged; i++) index.put(positions[i], policies[i]);
        logged = 0;
        return index.getOrDefault(position, initial);
    }
}
