package dev.whet.report.explore;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.whet.report.explore.Snapshot.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A listing with the rows of the one before it woven in. Blocks are matched by name and compared one by one, so a
/// block that only moves is no change.
final class Diff {
    /// Comparing takes time up to the square of the rows. A longer block that changed is shown as replaced.
    private static final int MAX_ROWS = 5_000;

    /// @param mark `+`, `-` or a space
    record Line(char mark, Row row, String block) {}

    private final List<Line> lines = new ArrayList<>();

    private Diff() {}

    static List<Line> between(@Nullable Snapshot before, Snapshot after) {
        var diff = new Diff();
        if (before != null && areAlike(before.form(), after.form())) diff.compare(before.sections(), after.sections());
        else after.sections().forEach(section -> diff.add(' ', section.rows(), section));
        return diff.lines;
    }

    private static boolean areAlike(Snapshot.Form before, Snapshot.Form after) {
        return before == after || after == Snapshot.Form.ALLOCATED;
    }

    private void compare(List<Section> before, List<Section> after) {
        Set<String> remaining = after.stream().map(Section::block).collect(Collectors.toSet());
        Map<String, Section> old = new HashMap<>();
        // A block that has gone is shown under the last one before it that remains.
        Map<String, List<Section>> goneAfter = new HashMap<>();
        String anchor = "";
        for (Section section : before) {
            old.put(section.block(), section);
            if (remaining.contains(section.block())) anchor = section.block();
            else goneAfter.computeIfAbsent(anchor, _ -> new ArrayList<>()).add(section);
        }
        for (Section section : after) {
            compare(old.getOrDefault(section.block(), new Section(section.block(), List.of())), section);
            for (Section gone : goneAfter.getOrDefault(section.block(), List.of())) add('-', gone.rows(), gone);
        }
    }

    private void compare(Section before, Section after) {
        if (before.rows().size() + after.rows().size() > MAX_ROWS
                && !before.texts().equals(after.texts())) {
            add('-', before.rows(), before);
            add('+', after.rows(), after);
            return;
        }
        int done = 0;
        for (AbstractDelta<String> delta :
                DiffUtils.diff(before.texts(), after.texts()).getDeltas()) {
            int from = delta.getSource().getPosition();
            int to = delta.getTarget().getPosition();
            add(' ', after.rows().subList(done, to), after);
            add('-', before.rows().subList(from, from + delta.getSource().size()), before);
            done = to + delta.getTarget().size();
            add('+', after.rows().subList(to, done), after);
        }
        add(' ', after.rows().subList(done, after.rows().size()), after);
    }

    private void add(char mark, List<Row> rows, Section section) {
        for (Row row : rows) lines.add(new Line(mark, row, section.block()));
    }
}
