package dev.whet.report.explore;

import java.util.List;

/// One line of a listing.
///
/// @param values the names of the values that it defines or reads, which after allocation are no longer in its text
/// @param defines whether it defines the first of those
record Row(String text, int position, List<String> values, boolean defines) {
    static Row plain(String text, int position) {
        return new Row(text, position, List.of(), false);
    }

    Row withText(String other) {
        return new Row(other, position, values, defines);
    }
}
