package dev.whet.target.x64.abi;

import dev.whet.analysis.References;
import dev.whet.ir.Address;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Symbol;
import dev.whet.source.CompileException;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.cpu.Processor;
import org.jspecify.annotations.Nullable;

/// Refuses to pass a vector that the ABI puts in a register which the processor has and Whet does not use: `zmm`, or
/// `ymm` without AVX2. Where both sides of every call are in this module, they agree on memory instead.
final class MissingRegisters {
    private static final int NONE = 0;
    private static final int YMM_SIZE = 32;
    private static final int ZMM_SIZE = 64;

    private final int vectorSize;

    MissingRegisters(Processor processor) {
        boolean lacksYmm = processor.has(Feature.AVX) && !processor.has(Feature.AVX2);
        vectorSize = lacksYmm ? YMM_SIZE : processor.has(Feature.AVX512) ? ZMM_SIZE : NONE;
    }

    void refuseIn(Function function) {
        if (vectorSize == NONE || !function.isEmitted()) return;
        if (needsOne(function.signature())) {
            if (!isPrivate(function)) throw refusal(function.position(), function);
            References.fromData(function.module(), symbol -> {
                if (symbol.equals(function)) throw refusal(function.position(), function);
            });
        }
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                refuseIn(instruction);
            }
        }
    }

    private void refuseIn(Instruction instruction) {
        boolean isCall = instruction.op() == Op.CALL;
        if (isCall && needsOne(instruction.signature()) && !isPrivate(instruction.callee())) {
            throw refusal(instruction.position(), instruction.callee());
        }
        for (int i = isCall ? 1 : 0; i < instruction.operandCount(); i++) {
            // Lowering leaves such a vector in a signature, so it does not matter whether the other function is done.
            if (instruction.operand(i) instanceof Address address
                    && address.symbol() instanceof Function taken
                    && isPrivate(taken)
                    && needsOne(taken.signature())) {
                throw refusal(taken.position(), taken);
            }
        }
    }

    private static boolean isPrivate(@Nullable Function function) {
        return function != null && function.linkage() == Symbol.Linkage.INTERNAL && !function.isRetained();
    }

    private boolean needsOne(Signature signature) {
        for (int i = 0; i < signature.parameters().size() && signature.isNamed(i); i++) {
            if (needsOne(signature.parameters().get(i).byValue())) return true;
        }
        return needsOne(signature.returnedAggregate());
    }

    private boolean needsOne(@Nullable Aggregate aggregate) {
        return aggregate != null && aggregate.size() == vectorSize && Classification.isOneWideVector(aggregate);
    }

    private CompileException refusal(int position, @Nullable Function function) {
        boolean isYmm = vectorSize == YMM_SIZE;
        return new CompileException(
                position,
                "passing a vector of " + vectorSize + " bytes to or from "
                        + (function == null ? "another file's function" : "'" + function.name() + "'")
                        + " is not supported with " + (isYmm ? "AVX but not AVX2" : "AVX-512")
                        + "; pass its address, or compile both sides with " + (isYmm ? "-mno-avx" : "-mno-avx512f"));
    }
}
