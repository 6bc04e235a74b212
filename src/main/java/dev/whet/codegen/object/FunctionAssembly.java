package dev.whet.codegen.object;

/// One printed function: the counterpart of [FunctionCode]. Names are spelled by [AssemblyLayout#symbol].
///
/// @param text the lines between `.cfi_startproc` and `.cfi_endproc`: instructions, labels and unwind directives
/// @param constants the lines that go in the read-only section, alignment directives included; often empty
/// @param alignment of the entry point
public record FunctionAssembly(String text, String constants, int alignment) {}
