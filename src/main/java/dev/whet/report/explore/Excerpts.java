package dev.whet.report.explore;

import dev.whet.report.explore.PageData.SourceLine;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/// The source that a page shows for one function: its own lines first, then those of what was inlined into it.
/// A short file is shown whole.
final class Excerpts {
    /// Lines that made no code are shown if so few lie between two that did.
    private static final int MAX_GAP = 40;
    private static final int MAX_GAP_ELSEWHERE = 8;
    /// How many lines after the last one with code may be closing brackets.
    private static final int MAX_TAIL = 8;

    private static final int MAX_WHOLE_FILE = 120;

    private record Text(SourceFile file, NavigableSet<Integer> own, NavigableSet<Integer> borrowed) {}

    private final Map<String, Text> texts = new LinkedHashMap<>();
    private final List<SourceLine> lines = new ArrayList<>();
    private final Map<String, Map<Integer, Integer>> indices = new HashMap<>();

    /// Asks for the line of a position.
    ///
    /// @param own whether it is in the function as written
    void include(Sources sources, int position, boolean own) {
        if (!sources.contains(position)) return;
        SourceFile file = sources.file(position);
        Text text = texts.computeIfAbsent(file.name(), _ -> new Text(file, new TreeSet<>(), new TreeSet<>()));
        int line = file.lineOf(sources.offset(position));
        if (own) text.own.add(line);
        else if (!text.own.contains(line)) text.borrowed.add(line);
    }

    /// Settles the lines, once all have been asked for.
    List<SourceLine> finish(SourceFile main) {
        int length = main.lineOf(main.bytes().length - 1);
        for (int number = 1; length <= MAX_WHOLE_FILE && number <= length; number++) add(main, number);
        for (Text text : texts.values()) addRuns(text.file, text.own, MAX_GAP);
        for (Text text : texts.values()) addRuns(text.file, text.borrowed, MAX_GAP_ELSEWHERE);
        return lines;
    }

    /// Whether the line of a position was asked for.
    boolean includes(Sources sources, int position) {
        if (!sources.contains(position)) return false;
        Text text = texts.get(sources.file(position).name());
        int line = sources.file(position).lineOf(sources.offset(position));
        return text != null && (text.own.contains(line) || text.borrowed.contains(line));
    }

    /// The place of a position's line among those shown, or -1.
    int indexOf(Sources sources, int position) {
        if (!sources.contains(position)) return -1;
        SourceFile file = sources.file(position);
        return indices.getOrDefault(file.name(), Map.of()).getOrDefault(file.lineOf(sources.offset(position)), -1);
    }

    private void addRuns(SourceFile file, NavigableSet<Integer> numbers, int maxGap) {
        for (int number : numbers) {
            Integer next = numbers.higher(number);
            int last = next != null && next - number <= maxGap ? next - 1 : endOfTail(file, number);
            for (int each = number; each <= last; each++) add(file, each);
        }
    }

    private static int endOfTail(SourceFile file, int number) {
        int limit = Math.min(number + MAX_TAIL, file.lineOf(file.bytes().length));
        int last = number;
        while (last < limit && file.lineText(last + 1).strip().matches("(?i)(}|end\\w*)[;.]?")) last++;
        return last;
    }

    private void add(SourceFile file, int number) {
        if (indices.computeIfAbsent(file.name(), _ -> new HashMap<>()).putIfAbsent(number, lines.size()) == null) {
            lines.add(new SourceLine(file.name(), number, file.lineText(number)));
        }
    }
}
