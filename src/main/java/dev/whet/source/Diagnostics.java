package dev.whet.source;

import static java.util.Objects.requireNonNull;

import dev.whet.source.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// Collects the errors and warnings of one compilation, and prints each as it is reported. Safe to share among threads.
///
/// A format with no arguments is taken literally.
public final class Diagnostics {
    /// The compilation stops at this many errors: later ones are mostly echoes of the first.
    public static final int ERROR_LIMIT = 20;

    /// Warnings past this many are not shown.
    public static final int WARNING_LIMIT = 100;

    private final Sources sources;
    private final Consumer<String> output;
    private final List<Diagnostic> reported = new ArrayList<>();
    private WarningRegions regions = new WarningRegions(new WarningPolicy());
    private boolean firstErrorStops;
    private int fatalWarningCount;
    private int errorCount;
    private int warningCount;

    /// @param output receives the text of each message, which ends with a newline
    public Diagnostics(Sources sources, Consumer<String> output) {
        this.sources = sources;
        this.output = output;
    }

    public Sources sources() {
        return sources;
    }

    public void setWarnings(WarningPolicy policy) {
        regions = new WarningRegions(policy);
        firstErrorStops = policy.stopsAtFirstError();
    }

    public WarningRegions regions() {
        return regions;
    }

    /// Whether a flag, or a pragma so far, asks for this warning. If not, the search for its cause can be skipped.
    public boolean mayWarn(Warning kind) {
        return regions.wasEverEnabled(kind);
    }

    /// Starts an error; finish it with [Diagnostic#report].
    public Diagnostic error(int position, String format, Object... arguments) {
        return new Diagnostic(this, Severity.ERROR, position, format, arguments);
    }

    /// Starts a warning; finish it with [Diagnostic#report]. Warnings about system headers are dropped.
    public Diagnostic warning(int position, String format, Object... arguments) {
        return new Diagnostic(this, Severity.WARNING, position, format, arguments);
    }

    /// Starts a warning that flags can name.
    public Diagnostic warning(Warning kind, int position, String format, Object... arguments) {
        return warning(position, format, arguments).named(kind);
    }

    /// Shows the error that ended a compilation, unless it has been shown.
    public synchronized void report(CompileException failure) {
        if (failure.isReported()) return;
        errorCount++;
        show(error(failure.position(), requireNonNull(failure.getMessage())), Severity.ERROR);
    }

    public synchronized boolean hasErrors() {
        return errorCount > 0;
    }

    /// Whether there has been an error that is not a warning by nature, so that parts of the program may be missing.
    public synchronized boolean hasTrueErrors() {
        return errorCount > fatalWarningCount;
    }

    /// Ends the compilation if there has been an error.
    public void stopIfErrors() {
        if (hasErrors()) throw CompileException.alreadyReported();
    }

    /// The messages shown so far, in order.
    public synchronized List<Diagnostic> reported() {
        return List.copyOf(reported);
    }

    synchronized void accept(Diagnostic diagnostic) {
        if (diagnostic.severity() == Severity.ERROR) {
            acceptError(diagnostic);
            return;
        }
        int position = diagnostic.position();
        Warning kind = diagnostic.kind();
        if (sources.isSystem(kind.blamesMacroUser() ? sources.origin(position) : position)) return;
        switch (regions.at(position).actionFor(kind, diagnostic.isShownByDefault())) {
            case IGNORE -> {}
            case WARN -> acceptWarning(diagnostic);
            case FAIL -> {
                fatalWarningCount++;
                acceptError(diagnostic);
            }
        }
    }

    private void acceptError(Diagnostic diagnostic) {
        if (++errorCount <= ERROR_LIMIT) show(diagnostic, Severity.ERROR);
        if (errorCount == ERROR_LIMIT) output.accept("whet: stopping after " + ERROR_LIMIT + " errors\n");
        if (errorCount >= ERROR_LIMIT || firstErrorStops) throw CompileException.alreadyReported();
    }

    private void acceptWarning(Diagnostic diagnostic) {
        if (++warningCount <= WARNING_LIMIT) show(diagnostic, Severity.WARNING);
        if (warningCount == WARNING_LIMIT + 1) {
            output.accept("whet: warnings after the first " + WARNING_LIMIT + " are not shown\n");
        }
    }

    private void show(Diagnostic diagnostic, Severity severity) {
        reported.add(diagnostic);
        output.accept(DiagnosticRenderer.render(sources, diagnostic, severity));
    }
}
