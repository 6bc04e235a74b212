package dev.whet.codegen.object;

/// How the linker computes a field from a symbol's address `S`, the addend `A` and the field's own address `P`.
public enum RelocationKind {
    /// `S + A`: a pointer stored in data.
    ABSOLUTE_64(8),
    /// `S + A`: an offset in a debugging section.
    ABSOLUTE_32(4),
    /// A thread-local variable's offset in its module's block (`sym@dtpoff`), for a debugger.
    THREAD_BLOCK_OFFSET_32(4),
    /// `S + A - P`: a symbol of this program or library, or an entry of a jump table.
    RELATIVE_32(4),
    /// `S + A - P` for a call or a jump, through a stub if another library defines the symbol.
    CALL_32(4),
    /// The distance to the symbol's slot in the global offset table, in a 64-bit load (`sym@GOTPCREL`). The linker
    /// may rewrite the load to compute the address itself.
    GOT_LOAD_32(4),
    /// The distance to the symbol's slot in the global offset table, in any other instruction.
    GOT_SLOT_32(4),
    /// A thread-local variable's offset from the thread pointer (`sym@tpoff`); for programs only.
    THREAD_OFFSET_32(4),
    /// The distance to a slot that holds a thread-local variable's offset from the thread pointer (`sym@gottpoff`).
    THREAD_OFFSET_SLOT_32(4),
    /// The distance to the argument with which `__tls_get_addr` finds a thread-local variable (`sym@tlsgd`).
    THREAD_DYNAMIC_32(4);

    private final int size;

    RelocationKind(int size) {
        this.size = size;
    }

    /// The width of the field in bytes.
    public int size() {
        return size;
    }

    /// What follows the symbol in assembly.
    public String suffix() {
        return switch (this) {
            case ABSOLUTE_64, ABSOLUTE_32, RELATIVE_32 -> "";
            case THREAD_BLOCK_OFFSET_32 -> "@dtpoff";
            case CALL_32 -> "@PLT";
            case GOT_LOAD_32, GOT_SLOT_32 -> "@GOTPCREL";
            case THREAD_OFFSET_32 -> "@tpoff";
            case THREAD_OFFSET_SLOT_32 -> "@gottpoff";
            case THREAD_DYNAMIC_32 -> "@tlsgd";
        };
    }
}
