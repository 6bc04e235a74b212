package dev.whet.ir.text;

import dev.whet.ir.Block;
import dev.whet.ir.Local;

/// How one function's registers, slots and blocks are spelled.
public interface Names {
    String of(Local local);

    String of(Block block);
}
