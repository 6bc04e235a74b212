package dev.whet.ir;

/// What an instruction needs beyond its operands, such as a call's [Signature]. Details never change, so copies of an
/// instruction share one. Targets add their own.
public interface Detail {}
