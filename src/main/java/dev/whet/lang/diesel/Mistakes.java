package dev.whet.lang.diesel;

import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.Location;
import dev.whet.source.Sources;
import java.util.List;

/// Reports what is wrong with a program. The wording is the course's, where it has any, and the details go by the
/// caret.
final class Mistakes {
    private static final String SYNTAX_ERROR = "syntax error";

    private final Diagnostics diagnostics;
    private final boolean courseHeadings;

    /// @param courseHeadings whether each message is one line in the course's form, with no caret and no details
    Mistakes(Diagnostics diagnostics, boolean courseHeadings) {
        this.diagnostics = diagnostics;
        this.courseHeadings = courseHeadings;
    }

    Sources sources() {
        return diagnostics.sources();
    }

    /// The number of errors shown so far.
    int count() {
        return diagnostics.reported().size();
    }

    boolean hasAny() {
        return diagnostics.hasErrors();
    }

    /// Starts an error in the text or its directives.
    Diagnostic inText(int position, String message) {
        Diagnostic error = diagnostics.error(position, message);
        return courseHeadings ? error.heading("Error: line " + sources().line(position)) : error;
    }

    /// Starts an error of names or types.
    Diagnostic inMeaning(int position, String message) {
        Diagnostic error = diagnostics.error(position, message);
        if (!courseHeadings) return error;
        Location place = sources().locate(position);
        return error.heading("Type conflict, line " + place.line() + ", col " + (place.column() - 1));
    }

    /// The same for one of a call's arguments. The course points at the first, whichever is wrong.
    Diagnostic inArgument(List<DieselNode> arguments, int index, String message) {
        return inMeaning(arguments.get(courseHeadings ? 0 : index).start(), message);
    }

    /// Reports an error after which the rest of the text cannot be trusted, and gives what to throw.
    CompileException fatal(int position, String message) {
        inText(position, message).report();
        return CompileException.alreadyReported();
    }

    /// As [#fatal], for a token that the grammar does not allow.
    CompileException syntax(int position, String detail) {
        return fatal(position, courseHeadings ? SYNTAX_ERROR : SYNTAX_ERROR + ": " + detail);
    }
}
