package dev.whet.source;

import java.util.HashMap;
import java.util.Map;

/// Which warnings are shown, and which are errors. As in gcc, the flag that names a warning most closely decides,
/// whatever the order: `-Wno-unused-label -Wall` says nothing about labels.
public final class WarningPolicy {
    /// What becomes of a warning.
    public enum Action {
        IGNORE,
        WARN,
        FAIL
    }

    /// By the name of a warning or a group.
    private final Map<String, Boolean> enabled = new HashMap<>();

    private final Map<String, Boolean> fatal = new HashMap<>();
    private boolean silent;
    private boolean allFatal;
    private boolean firstErrorStops;
    private boolean optimizing;

    public WarningPolicy() {}

    public WarningPolicy copy() {
        var copy = new WarningPolicy();
        copy.enabled.putAll(enabled);
        copy.fatal.putAll(fatal);
        copy.silent = silent;
        copy.allFatal = allFatal;
        copy.firstErrorStops = firstErrorStops;
        copy.optimizing = optimizing;
        return copy;
    }

    /// Whether `-Wname` governs any of Whet's warnings.
    public static boolean knows(String name) {
        String stem = withoutLevel(name);
        for (Warning warning : Warning.values()) {
            if (warning != Warning.UNNAMED && warning.flag.equals(stem)) return true;
        }
        return switch (stem) {
            case "all", "extra", "unused", "implicit" -> true;
            default -> false;
        };
    }

    public void setOptimizing(boolean on) {
        optimizing = on;
    }

    /// `-w`
    public WarningPolicy silence() {
        silent = true;
        return this;
    }

    public boolean isSilent() {
        return silent;
    }

    /// `-Werror`, or `-Wno-error`.
    public WarningPolicy makeAllFatal(boolean on) {
        allFatal = on;
        return this;
    }

    /// `-Wfatal-errors`, or `-Wno-fatal-errors`.
    public WarningPolicy stopAtFirstError(boolean on) {
        firstErrorStops = on;
        return this;
    }

    boolean stopsAtFirstError() {
        return firstErrorStops;
    }

    /// `-Wname` or `-Wno-name`, where the name may end in a level, as `format=2` does.
    public WarningPolicy enable(String name, boolean on) {
        enabled.put(withoutLevel(name), on && !name.endsWith("=0"));
        if (name.startsWith("format=")) enabled.put("format=2", on && name.equals("format=2"));
        return this;
    }

    /// `-Werror=name`, which also enables the warning, or `-Wno-error=name`.
    public WarningPolicy makeFatal(String name, boolean on) {
        fatal.put(withoutLevel(name), on);
        if (name.equals("format=2")) fatal.put(name, on);
        return on ? enable(name, true) : this;
    }

    private static String withoutLevel(String name) {
        int equals = name.indexOf('=');
        return equals < 0 ? name : name.substring(0, equals);
    }

    /// @param byDefault whether the warning is shown if no flag speaks of it
    Action actionFor(Warning warning, boolean byDefault) {
        if (silent || !decide(enabled, warning, byDefault)) return Action.IGNORE;
        if (warning == Warning.MAYBE_UNINITIALIZED && !optimizing) return Action.IGNORE;
        if (warning == Warning.FORMAT_SECURITY && !decide(enabled, Warning.FORMAT, false)) return Action.IGNORE;
        return decide(fatal, warning, allFatal) ? Action.FAIL : Action.WARN;
    }

    private static boolean decide(Map<String, Boolean> flags, Warning warning, boolean otherwise) {
        if (flags.isEmpty()) return otherwise;
        Boolean named = flags.get(warning.flag);
        if (named != null) return named;
        boolean all = flags.getOrDefault("all", otherwise);
        boolean extra = flags.getOrDefault("extra", otherwise);
        boolean unused = flags.getOrDefault("unused", all);
        if (warning.group == null) return otherwise;
        return switch (warning.group) {
            case ALL -> all;
            case ALL_OR_EXTRA -> all || extra;
            case FORMAT -> flags.getOrDefault("format", all);
            case STRICT_FORMAT -> flags.getOrDefault("format=2", otherwise);
            case IMPLICIT -> flags.getOrDefault("implicit", all);
            case UNINITIALIZED -> flags.getOrDefault("uninitialized", all || extra);
            case UNUSED -> unused;
            case UNUSED_AND_EXTRA -> unused && extra;
            case UNUSED_VARIABLE -> flags.getOrDefault("unused-variable", unused);
        };
    }
}
