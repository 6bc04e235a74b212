package dev.whet.codegen.alloc;

import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Variables that are never live at once and are best kept in one place, such as a phi and its operands. A web is
/// split into [Interval]s, and all those that get no register share its spill slot.
final class Web {
    private static final int[] NO_CHANGES = {};
    private static final int FEW_SEGMENTS = 8;

    final List<Variable> variables = new ArrayList<>(2);
    /// A partition of the web's points. It includes intervals that have since been split and left empty.
    final List<Interval> intervals = new ArrayList<>(1);

    final @Nullable Value constant;
    Segments segments;
    /// The type that it is moved as: the widest of its variables'.
    Type type;
    /// How often it gets a new value, which bounds what keeping its slot up to date can cost.
    float definitionFrequency;
    /// The register that one of its intervals was given last.
    int lastRegister = Interval.UNASSIGNED;

    int spillPlace = Move.NO_PLACE;
    /// Once it is settled, if it was split: the starts of its intervals' segments, in order, and their places.
    private int[] changePoints = NO_CHANGES;

    private int[] changePlaces = NO_CHANGES;

    Web(Variable variable) {
        variables.add(variable);
        constant = variable.constant;
        segments = variable.segments;
        type = variable.type;
    }

    boolean survivesLongjmp() {
        return variables.getFirst().survivesLongjmp;
    }

    void absorb(Web other) {
        // A web of one variable shares its segments with it.
        if (variables.size() > 1 && other.segments.count() <= FEW_SEGMENTS) {
            segments.insertAll(other.segments);
        } else {
            segments = segments.union(other.segments);
        }
        type = other.type.bits() > type.bits() ? other.type : type;
        for (Variable variable : other.variables) {
            variable.web = this;
            variable.index = variables.size();
            variables.add(variable);
        }
    }

    boolean isSplit() {
        return intervals.size() > 1;
    }

    /// Prepares [#placeAt], once every interval has its register and the web its slot.
    void settle() {
        if (!isSplit()) {
            return;
        }
        int count = 0;
        for (Interval interval : intervals) {
            count += interval.segments.count();
        }
        long[] changes = new long[count];
        changePoints = new int[count];
        changePlaces = new int[count];
        for (int index = 0; index < intervals.size(); index++) {
            Segments own = intervals.get(index).segments;
            for (int i = 0; i < own.count(); i++) {
                changes[--count] = (long) own.start(i) << Integer.SIZE | index;
            }
        }
        Arrays.sort(changes);
        for (int i = 0; i < changes.length; i++) {
            changePoints[i] = (int) (changes[i] >>> Integer.SIZE);
            changePlaces[i] = placeOf(intervals.get((int) changes[i]));
        }
    }

    /// The web's place at one of its points; for a spilled constant, [Move#NO_PLACE].
    int placeAt(int point) {
        return isSplit() ? changePlaces[changesUpTo(point) - 1] : placeOf(intervals.getFirst());
    }

    /// The first point after this one at which the place may change.
    int nextChange(int point) {
        int index = changesUpTo(point);
        return index < changePoints.length ? changePoints[index] : Integer.MAX_VALUE;
    }

    private int changesUpTo(int point) {
        int found = Arrays.binarySearch(changePoints, point);
        return found >= 0 ? found + 1 : -found - 1;
    }

    private int placeOf(Interval interval) {
        return interval.register == Interval.UNASSIGNED ? spillPlace : interval.register;
    }
}
