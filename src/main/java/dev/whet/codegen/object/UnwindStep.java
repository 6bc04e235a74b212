package dev.whet.codegen.object;

/// One change to the recipe for finding a function's caller: a call frame instruction of DWARF 5, section 6.4.2.
///
/// The recipe starts as a call leaves it: the frame address (DWARF's CFA) is just above the return address.
///
/// @param codeOffset the offset, from the function's start, of the first instruction that sees the change
/// @param register a register as DWARF numbers it, where the kind has one
/// @param offset a distance in bytes, where the kind has one
public record UnwindStep(int codeOffset, Kind kind, int register, int offset) {
    public enum Kind {
        /// The frame address is now `register + offset`.
        DEFINE_FRAME,
        /// The caller's value of `register` is now stored at the frame address plus `offset`, which is negative.
        SAVE_REGISTER,
        /// `register` holds the caller's value again.
        RESTORE_REGISTER,
        /// Pushes the whole recipe on a stack, as before an epilogue that other code follows.
        REMEMBER_STATE,
        /// Pops the recipe last remembered.
        RESTORE_STATE
    }

    /// The assembler directive that says the same, when printed at `codeOffset`.
    public String directive() {
        return switch (kind) {
            case DEFINE_FRAME -> ".cfi_def_cfa " + register + ", " + offset;
            case SAVE_REGISTER -> ".cfi_offset " + register + ", " + offset;
            case RESTORE_REGISTER -> ".cfi_restore " + register;
            case REMEMBER_STATE -> ".cfi_remember_state";
            case RESTORE_STATE -> ".cfi_restore_state";
        };
    }
}
