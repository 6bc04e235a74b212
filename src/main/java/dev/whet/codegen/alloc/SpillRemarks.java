package dev.whet.codegen.alloc;

import dev.whet.codegen.Constraints;
import dev.whet.codegen.MachineOpcode;
import dev.whet.codegen.RegisterFile;
import dev.whet.opt.Remarks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Says which values were left in memory for some of their lives, and what kept them out of a register there.
final class SpillRemarks {
    /// No other instruction overwrites so many registers.
    private static final int CLOBBERED_BY_CALLS = 8;

    private final Constraints constraints = new Constraints();
    private final Timeline timeline;
    private final RegisterFile registers;
    private final List<Web> webs;

    /// By class of registers, named by its first: how many webs of that class are live at each point.
    private final Map<Integer, int[]> pressures = new HashMap<>();

    SpillRemarks(Timeline timeline, RegisterFile registers, List<Web> webs) {
        this.timeline = timeline;
        this.registers = registers;
        this.webs = webs;
    }

    /// Must run before the code is rewritten. Constants are made again rather than spilled, and so are left out.
    void report(Remarks remarks) {
        for (Web web : webs) {
            List<Interval> spilled = web.intervals.stream()
                    .filter(interval -> interval.register == Interval.UNASSIGNED && !interval.segments.isEmpty())
                    .toList();
            if (web.constant == null && !spilled.isEmpty()) {
                boolean partly = web.intervals.stream().anyMatch(each -> each.register != Interval.UNASSIGNED);
                remarks.report(
                        false,
                        positionOf(web),
                        "spilled %s%s because %s",
                        nameOf(web),
                        partly ? " for part of its life" : "",
                        reason(web, spilled));
            }
        }
    }

    private static String nameOf(Web web) {
        for (Variable variable : web.variables) {
            if (variable.register.name() != null) {
                return "'" + variable.register.name() + "'";
            }
        }
        return "a temporary value";
    }

    /// The first place in the source that mentions the value.
    private int positionOf(Web web) {
        Segments segments = web.segments;
        for (int point = segments.start(); point < segments.end(); point++) {
            if (!timeline.isLabel(point) && timeline.instructionAt(point).position() != 0) {
                return timeline.instructionAt(point).position();
            }
        }
        return timeline.blockAt(segments.start()).function().position();
    }

    private String reason(Web web, List<Interval> spilled) {
        int[] candidates = registers.classOf(web.type);
        if (candidates.length == 0) {
            return "values of its type are never kept in registers";
        }
        if (web.survivesLongjmp()) {
            return "it must survive a longjmp";
        }
        long usable = ~registers.reserved(timeline.blockAt(web.segments.start()).function()) & maskOf(candidates);
        int[] pressure = pressures.computeIfAbsent(candidates[0], this::measurePressure);
        int peak = 0;
        int peakAtCall = 0;
        for (Interval interval : spilled) {
            Segments segments = interval.segments;
            for (int i = 0; i < segments.count(); i++) {
                for (int point = segments.start(i); point < segments.end(i); point++) {
                    peak = Math.max(peak, pressure[point]);
                    peakAtCall = Math.max(peakAtCall, crossesCall(web, point) ? pressure[point] : 0);
                }
            }
        }
        if (peak > Long.bitCount(usable)) {
            return peak + " values are live at once for " + Long.bitCount(usable)
                    + " registers, and others gain more from them";
        }
        if (peakAtCall == 0) {
            return "no one register is free throughout, and moving it would cost more";
        }
        int preserved = Long.bitCount(usable & registers.calleeSaved());
        if (preserved == 0) {
            return "it lives across a call, which preserves no register of its kind";
        }
        return peakAtCall > preserved
                ? "it lives across a call, which preserves only " + preserved
                        + " registers, and others gain more from them"
                : "it lives across a call, and saving one more register would cost more";
    }

    private boolean crossesCall(Web web, int point) {
        int step = Timeline.stepOf(point);
        return point == step + Timeline.WRITE
                && !timeline.isLabel(point)
                && timeline.instructionAt(point).opcode() instanceof MachineOpcode
                && Long.bitCount(constraints.load(timeline.instructionAt(point)).clobbered()) >= CLOBBERED_BY_CALLS
                && web.segments.covers(step + Timeline.READ);
    }

    private static long maskOf(int[] candidates) {
        long mask = 0;
        for (int register : candidates) {
            mask |= 1L << register;
        }
        return mask;
    }

    private int[] measurePressure(int firstOfClass) {
        int[] live = new int[timeline.length() + 1];
        for (Web web : webs) {
            int[] candidates = registers.classOf(web.type);
            boolean competes = web.constant == null && candidates.length > 0 && candidates[0] == firstOfClass;
            for (int i = 0; competes && i < web.segments.count(); i++) {
                live[web.segments.start(i)]++;
                live[web.segments.end(i)]--;
            }
        }
        Arrays.parallelPrefix(live, Integer::sum);
        return live;
    }
}
