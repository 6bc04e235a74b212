package dev.whet.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// One message for the user. Nothing is shown or counted until [#report] is called:
///
///     diagnostics.error(position, "'%s' is not declared", name).help("did you mean '%s'?", similar).report();
public final class Diagnostic {
    /// How much a message matters.
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    private final Diagnostics owner;
    private final Severity severity;
    private final int position;
    private final String message;
    private final List<Diagnostic> notes = new ArrayList<>();
    private @Nullable String help;
    private @Nullable String heading;
    private Warning kind = Warning.UNNAMED;
    private boolean byDefault = true;

    Diagnostic(Diagnostics owner, Severity severity, int position, String format, Object... arguments) {
        this.owner = owner;
        this.severity = severity;
        this.position = position;
        this.message = fill(format, arguments);
    }

    Diagnostic named(Warning name) {
        kind = name;
        return byDefault(name.byDefault);
    }

    /// Overrules, for this message, whether its kind of warning is shown without a flag.
    public Diagnostic byDefault(boolean shown) {
        byDefault = shown;
        return this;
    }

    /// Offers a way out, shown beside the caret.
    public Diagnostic help(String format, Object... arguments) {
        help = fill(format, arguments);
        return this;
    }

    /// Makes the message one line that starts with `text`, for a tool whose errors have a fixed form. If it is about an
    /// included file, a second line names that.
    public Diagnostic heading(String text) {
        heading = text;
        return this;
    }

    /// Points at a related place, such as an earlier declaration.
    public Diagnostic note(int notePosition, String format, Object... arguments) {
        notes.add(new Diagnostic(owner, Severity.NOTE, notePosition, format, arguments));
        return this;
    }

    /// Shows the message.
    ///
    /// @throws CompileException if it is the last error that the limit allows
    public void report() {
        owner.accept(this);
    }

    public Severity severity() {
        return severity;
    }

    Warning kind() {
        return kind;
    }

    boolean isShownByDefault() {
        return byDefault;
    }

    public int position() {
        return position;
    }

    public String message() {
        return message;
    }

    public @Nullable String helpText() {
        return help;
    }

    @Nullable
    String headingText() {
        return heading;
    }

    public List<Diagnostic> notes() {
        return Collections.unmodifiableList(notes);
    }

    private static String fill(String format, Object... arguments) {
        return arguments.length == 0 ? format : String.format(Locale.ROOT, format, arguments);
    }
}
