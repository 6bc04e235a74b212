package dev.whet.target.x64.isa;

/// How an instruction's operands are encoded (Intel's Software Developer's Manual, volume 2, chapter 2).
public enum Format {
    /// The opcode alone.
    BARE,
    /// One of the eight classic operations, which the digit numbers, in any of its forms.
    ARITHMETIC,
    /// `mov`, in any of its forms.
    MOVE,
    TEST,
    /// By `cl` or by a constant; the digit says which shift.
    SHIFT,
    /// `imul register, register or memory, constant`.
    MULTIPLY_CONSTANT,
    /// A register, then a register or memory, then perhaps a one-byte constant.
    REG_RM,
    /// Two registers, then a register or memory, then perhaps a one-byte constant. Needs a VEX prefix.
    REG_REG_RM,
    /// A register, a register or memory, and a register. Needs a VEX prefix.
    REG_RM_REG,
    /// A register or memory, then a register, then perhaps a one-byte constant.
    RM_REG,
    /// As `REG_RM`, or as `RM_REG` with the next opcode if the destination is memory.
    EITHER_WAY,
    /// A register or memory, then perhaps a one-byte constant; the digit extends the opcode.
    RM,
    /// A register, whose number is added to the opcode.
    IN_OPCODE,
    /// A call or jump: to a symbol with the opcode, or through a register or memory with the digit.
    TRANSFER
}
