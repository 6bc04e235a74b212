package dev.whet.pipeline;

/// What happened when a program ran in the counting interpreter.
///
/// @param steps the instructions of IR that ran
/// @param ended false if the step limit stopped it
/// @param error the message of its run-time error, or empty
/// @param place `file:line:column` of where it stopped, if it stopped early
public record CountedRun(long evaluations, long steps, boolean ended, String error, String place) {}
