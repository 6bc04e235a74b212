package dev.whet.opt;

import dev.whet.ir.Function;

/// A transformation of one function. It keeps no state between runs, since functions go through it in parallel, and it
/// leaves no unreachable block behind.
@FunctionalInterface
public interface Pass {
    void run(Function function, PassContext context);
}
