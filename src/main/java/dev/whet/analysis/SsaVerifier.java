package dev.whet.analysis;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.InvalidIrException;
import dev.whet.ir.Module;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.ir.Verifier;
import dev.whet.ir.text.LocalNames;
import java.util.BitSet;

/// The whole verifier: the checks of [Verifier], and that in SSA each definition dominates its uses.
public final class SsaVerifier {
    private SsaVerifier() {}

    /// Checks IR that the user wrote.
    ///
    /// @throws CompileException if it breaks a rule
    public static void verifyInput(Module module) {
        try {
            verify(module);
        } catch (InvalidIrException invalid) {
            throw invalid.asUserError();
        }
    }

    /// Throws [InvalidIrException] if the module breaks a rule.
    public static void verify(Module module) {
        Verifier.verify(module);
        for (Function function : module.definedFunctions()) checkDominance(function);
    }

    /// Throws [InvalidIrException] if the function breaks a rule.
    public static void verify(Function function) {
        Verifier.verify(function);
        checkDominance(function);
    }

    private static void checkDominance(Function function) {
        if (!function.isSsa() || function.blockCount() == 0) return;
        Dominators dominators = Dominators.of(function);
        BitSet passed = new BitSet(function.registerCount());
        for (Block block : function.reversePostorder()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    if (!isAvailable(instruction.use(i), dominators, passed)) {
                        throw new InvalidIrException(
                                instruction, "some path gets here without defining " + spell(instruction.operand(i)));
                    }
                }
                if (instruction.hasResult()) passed.set(instruction.result().id());
            }
        }
    }

    private static boolean isAvailable(Use use, Dominators dominators, BitSet passed) {
        Instruction definition = use.value().definition();
        if (definition == null || !dominators.isReachable(use.block())) return true;
        return dominators.isReachable(definition.block())
                && dominators.dominates(definition.block(), use.block())
                && (use.user().isPhi() || passed.get(definition.result().id()));
    }

    private static String spell(Value value) {
        Block block = requireNonNull(value.definition()).block();
        return new LocalNames(block.function()).of((Register) value);
    }
}
