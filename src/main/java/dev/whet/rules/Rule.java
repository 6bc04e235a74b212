package dev.whet.rules;

import dev.whet.source.CompileException;
import java.util.List;

/// One checked rule with its abbreviations written out; the cases of an abbreviated rule share its name.
///
/// A rule about values has one pattern and one replacement. A rule about sequences has a pattern for each of some
/// adjacent instructions, and any number of instructions to put in their place.
public record Rule(
        String name, int position, List<Term.Operation> patterns, List<Term> guards, List<Term> replacements) {
    /// An error that points at the rule, and completes the sentence "rule 'name' ...".
    public CompileException error(String predicate) {
        return new CompileException(position, "rule '" + name + "' " + predicate);
    }
}
