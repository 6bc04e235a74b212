package dev.whet.analysis;

import dev.whet.ir.Register;

/// Attached to a function that counts its own evaluations, so that a listing can tell the counting from the program.
public record EvaluationCounter(Register register) {}
