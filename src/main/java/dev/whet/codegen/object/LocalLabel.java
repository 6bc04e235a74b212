package dev.whet.codegen.object;

/// A name for a place in a [Chunk], such as a jump table or a block whose address is taken.
///
/// Any relocation of the module may refer to it, so its name is unique in the module, as in `.Lmain.3`. It does
/// not reach the object file's symbol table.
public record LocalLabel(String name, int offset) {}
