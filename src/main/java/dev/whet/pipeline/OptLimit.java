package dev.whet.pipeline;

/// How much of the optimizer runs, for finding the step that breaks a program.
///
/// A step is one optional pass on one function, or on the module. Steps are numbered from 1, pass by pass and in the
/// module's order, whichever threads run them.
///
/// @param steps the last step that runs
/// @param changes how many rules that step may apply, or calls it may inline
public record OptLimit(int steps, int changes) {
    private static final int ALL = Integer.MAX_VALUE;

    /// Lets everything run, and still counts the steps.
    public static final OptLimit EVERYTHING = afterStep(ALL);

    public static final OptLimit NOTHING = afterStep(0);

    public static OptLimit afterStep(int steps) {
        return new OptLimit(steps, ALL);
    }

    /// Reads `STEPS` or `STEPS.CHANGES`.
    public static OptLimit parse(String text) {
        if (!text.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
            throw new UsageException("'--opt-limit' takes a number of steps, such as 120 or 120.3, not '" + text + "'");
        }
        String[] parts = text.split("\\.", -1);
        return new OptLimit(Integer.parseInt(parts[0]), parts.length == 1 ? ALL : Integer.parseInt(parts[1]));
    }

    @Override
    public String toString() {
        return changes == ALL ? Integer.toString(steps) : steps + "." + changes;
    }
}
