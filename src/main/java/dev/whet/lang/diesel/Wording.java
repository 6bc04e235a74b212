package dev.whet.lang.diesel;

import dev.whet.lang.diesel.tree.DieselType;

/// Pieces of messages.
final class Wording {
    private Wording() {}

    /// "1 argument", "2 arguments".
    static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /// "an integer", "a real".
    static String aValueOf(DieselType type) {
        return type == DieselType.INTEGER ? "an integer" : "a real";
    }
}
