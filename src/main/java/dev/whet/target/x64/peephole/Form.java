package dev.whet.target.x64.peephole;

/// The instructions that peephole rules can mention. Operands are in Intel's order, destination first. A form stands
/// for the opcode of the same name, so a new one needs only an entry here and a line in [MachineRewriter#opcode].
enum Form {
    /// A move that the allocator made, or that of a constant or an address.
    COPY(2),
    CLEAR(1),
    MOV(2),
    MOVZB(2),
    MOVZW(2),
    MOVSB(2),
    MOVSW(2),
    MOVSL(2),
    ADD(2),
    SUB(2),
    AND(2),
    OR(2),
    XOR(2),
    NEG(1),
    SHL(2),
    SHR(2),
    SAR(2),
    CMP(2),
    TEST(2),
    /// `lea destination, base, index, scale, displacement`, with 0 for no base or index. It can be made, not matched.
    LEA(5);

    final int arity;

    Form(int arity) {
        this.arity = arity;
    }
}
