package dev.whet.ir;

/// An operation: one of the IR's own [Op]s or, after selection, one of a target's.
public interface Opcode {
    /// The name in the text form.
    String mnemonic();

    /// Whether the operation ends a block.
    boolean isTerminator();
}
