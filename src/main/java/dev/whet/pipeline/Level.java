package dev.whet.pipeline;

/// How hard to optimize.
public enum Level {
    /// Only what the code generator needs.
    O0,
    /// The cheap passes that give most of the gain.
    O1,
    O2,
    /// Also copies loops where that may let them run faster.
    O3
}
