package dev.whet.pipeline;

/// A stage as `whet stages` lists it: a name that `--target` accepts, and what happens there.
public record StageInfo(String name, String summary) {}
