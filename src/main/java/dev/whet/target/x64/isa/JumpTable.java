package dev.whet.target.x64.isa;

import dev.whet.ir.Cases;
import dev.whet.ir.Detail;
import dev.whet.ir.Symbol;

/// The detail of a [Pseudo#JUMP_TABLE]: a table named `symbol`, with an entry for each value up to the last case.
public record JumpTable(Symbol symbol, Cases cases) implements Detail {}
