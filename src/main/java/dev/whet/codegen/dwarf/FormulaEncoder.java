package dev.whet.codegen.dwarf;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.RelocationKind;
import dev.whet.debug.Formula;
import dev.whet.ir.Global;
import dev.whet.ir.Module;

/// Compiles formulas for DWARF's stack machine (DWARF 4, section 7.7.1).
final class FormulaEncoder {
    private static final int ADDRESS = 0x03;
    private static final int DEREFERENCE = 0x06;
    private static final int CONSTANT_4 = 0x0c;
    private static final int CONSTANT_UNSIGNED = 0x10;
    private static final int DIVIDE = 0x1b;
    private static final int FRAME_BASE_PLUS = 0x91;
    private static final int THREAD_ADDRESS = 0x9b;
    private static final int CALL_FRAME_ADDRESS = 0x9c;

    private final Module module;

    FormulaEncoder(Module module) {
        this.module = module;
    }

    /// Whether what the formula refers to is in the object.
    boolean exists(Formula formula) {
        return switch (formula) {
            case Formula.SymbolAddress address -> module.find(address.name()) instanceof Global own && own.isDefined();
            case Formula.SlotAddress address -> !address.owner().bounds().isEmpty();
            case Formula.Contents contents -> exists(contents.address());
            case Formula.Quotient quotient -> exists(quotient.dividend()) && exists(quotient.divisor());
            case Formula.FrameAddress _, Formula.Literal _ -> true;
        };
    }

    Chunk encode(Formula formula) {
        var out = new Chunk();
        put(formula, out);
        return out;
    }

    private void put(Formula formula, Chunk out) {
        switch (formula) {
            case Formula.SlotAddress address -> {
                out.put8(FRAME_BASE_PLUS);
                out.putSigned(address.owner().offsetOf(address.slot()));
            }
            case Formula.SymbolAddress address -> putSymbol(address.name(), out);
            case Formula.FrameAddress _ -> out.put8(CALL_FRAME_ADDRESS);
            case Formula.Contents contents -> {
                put(contents.address(), out);
                out.put8(DEREFERENCE);
            }
            case Formula.Literal literal -> {
                out.put8(CONSTANT_UNSIGNED);
                out.putUnsigned(literal.value());
            }
            case Formula.Quotient quotient -> {
                put(quotient.dividend(), out);
                put(quotient.divisor(), out);
                out.put8(DIVIDE);
            }
        }
    }

    private void putSymbol(String name, Chunk out) {
        if (module.find(name) instanceof Global global && global.isThreadLocal()) {
            out.put8(CONSTANT_4);
            out.putReference(RelocationKind.THREAD_BLOCK_OFFSET_32, name, 0);
            out.put8(THREAD_ADDRESS);
        } else {
            out.put8(ADDRESS);
            out.putReference(RelocationKind.ABSOLUTE_64, name, 0);
        }
    }
}
