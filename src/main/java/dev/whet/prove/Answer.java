package dev.whet.prove;

/// What a solver says of a script's assertions.
enum Answer {
    SAT,
    UNSAT,
    UNKNOWN
}
