package dev.whet.debug;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The value of a [Property]. Its class decides its form in the file.
public sealed interface Datum
        permits Entry,
                Formula,
                Datum.Present,
                Datum.Text,
                Datum.Unsigned,
                Datum.Signed,
                Datum.CodeAddress,
                Datum.SectionOffset,
                Datum.Ranges {
    /// A flag that is set.
    record Present() implements Datum {}

    record Text(String text) implements Datum {}

    record Unsigned(long value) implements Datum {}

    record Signed(long value) implements Datum {}

    /// The address of a label in the code; zero if there is none.
    record CodeAddress(@Nullable String label) implements Datum {}

    /// How far a label is from the start of its debugging section.
    record SectionOffset(String label) implements Datum {}

    /// Stretches of code, as the labels of each one's start and end in turn.
    record Ranges(List<String> bounds) implements Datum {}
}
