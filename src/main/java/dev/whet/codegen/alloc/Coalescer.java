package dev.whet.codegen.alloc;

import dev.whet.codegen.alloc.Occurrence.Need;
import dev.whet.codegen.alloc.Variable.PhiInput;
import dev.whet.ir.Edge;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Joins variables into [Web]s, so that phis and tied operands need no moves. The most frequent moves go first, and
/// any two webs that are never live at once are joined: splitting can part them again at a better place.
final class Coalescer {
    /// A move on a critical edge also costs a jump.
    private static final float CRITICAL_EDGE_FACTOR = 1.5f;
    /// The segments that joining may copy, for each point of the function.
    private static final int BUDGET_PER_POINT = 400;

    private record Candidate(Variable first, Variable second, float saving) implements Comparable<Candidate> {
        @Override
        public int compareTo(Candidate other) {
            return Float.compare(other.saving, saving);
        }
    }

    private final Timeline timeline;
    private final LiveRanges ranges;

    Coalescer(Timeline timeline, LiveRanges ranges) {
        this.timeline = timeline;
        this.ranges = ranges;
    }

    /// The webs that are live anywhere, each as one interval.
    List<Web> run() {
        for (Variable variable : ranges.variables) {
            variable.web = new Web(variable);
        }
        long budget = (long) BUDGET_PER_POINT * timeline.length();
        for (Candidate candidate : candidates()) {
            Web first = candidate.first.web;
            Web second = candidate.second.web;
            if (budget > 0 && canJoin(first, second)) {
                budget -= first.segments.count() + second.segments.count();
                boolean firstIsLarger = first.variables.size() >= second.variables.size();
                (firstIsLarger ? first : second).absorb(firstIsLarger ? second : first);
            }
        }
        return createIntervals();
    }

    private List<Candidate> candidates() {
        List<Candidate> candidates = new ArrayList<>();
        for (Variable variable : ranges.variables) {
            for (PhiInput input : variable.inputs) {
                if (input.variable() != null) {
                    Edge edge = input.edge();
                    float saving = timeline.frequencies.of(edge) * (edge.isCritical() ? CRITICAL_EDGE_FACTOR : 1);
                    candidates.add(new Candidate(variable, input.variable(), saving));
                }
            }
        }
        for (Occurrence occurrence : ranges.occurrences) {
            if (occurrence.partner != null && occurrence.isTied()) {
                candidates.add(new Candidate(occurrence.variable, occurrence.partner.variable, occurrence.frequency));
            }
        }
        Collections.sort(candidates);
        return candidates;
    }

    private static boolean canJoin(Web first, Web second) {
        return !first.equals(second)
                && isJoinable(first)
                && isJoinable(second)
                && !first.segments.overlaps(second.segments);
    }

    private static boolean isJoinable(Web web) {
        return web.constant == null && !web.survivesLongjmp();
    }

    private List<Web> createIntervals() {
        List<Web> webs = new ArrayList<>();
        for (Variable variable : ranges.variables) {
            if (variable.index == 0 && !variable.segments.isEmpty()) {
                webs.add(variable.web);
                variable.web.intervals.add(new Interval(variable.web, variable.web.segments, 0));
            }
        }
        for (int i = ranges.occurrences.size() - 1; i >= 0; i--) {
            add(ranges.occurrences.get(i));
        }
        for (Variable variable : ranges.variables) {
            for (PhiInput input : variable.inputs) {
                addPhiMove(variable, input);
            }
        }
        for (Web web : webs) {
            Interval whole = web.intervals.getFirst();
            Collections.sort(whole.occurrences);
            whole.weigh();
        }
        return webs;
    }

    /// Records both ends of the move that an edge needs for a phi, unless they are in one web.
    private void addPhiMove(Variable phi, PhiInput input) {
        Variable source = input.variable();
        if (source != null && source.web.equals(phi.web)) {
            return;
        }
        float frequency = timeline.frequencies.of(input.edge());
        Occurrence write = new Occurrence(phi, phi.definedAt, Occurrence.RESULT, Need.MOVE, frequency);
        add(write);
        if (source != null) {
            Occurrence read = new Occurrence(source, timeline.end(input.edge().source()) - 1, 0, Need.MOVE, frequency);
            read.pairWith(write);
            add(read);
        }
    }

    private static void add(Occurrence occurrence) {
        Web web = occurrence.variable.web;
        web.intervals.getFirst().add(occurrence);
        if (occurrence.isResult()) {
            web.definitionFrequency += occurrence.frequency;
        }
    }
}
