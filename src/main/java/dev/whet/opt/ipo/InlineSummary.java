package dev.whet.opt.ipo;

import dev.whet.analysis.AliasOracle;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// What the inliner needs to know about a function's body.
///
/// @param size roughly the number of machine instructions
/// @param obstacle why the body cannot be copied into another function, if it cannot
record InlineSummary(
        int size,
        long frameBytes,
        boolean callsItself,
        @Nullable String obstacle) {
    private static final int MAX_USES_COUNTED = 12;

    static InlineSummary of(Function function) {
        int size = 0;
        String obstacle = function.signature().results().size() > 1 ? "it has two results" : null;
        boolean callsItself = false;
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                size += sizeOf(instruction);
                callsItself |= function.equals(instruction.callee());
                if (instruction.op() == Op.ALLOCA || instruction.op() == Op.VA_START) {
                    obstacle = "it needs a frame of its own";
                } else if (instruction.op() == Op.JUMP_INDIRECT) {
                    obstacle = "it has a computed jump";
                } else if (instruction.has(Flag.RETURNS_TWICE)) {
                    obstacle = "it calls a function that returns twice";
                } else if (instruction.detail() instanceof InlineAssembly assembly
                        && assembly.definesName()
                        && !function.has(Function.Attribute.ALWAYS_INLINE)) {
                    obstacle = "its assembly defines a label";
                }
            }
        }
        long frameBytes = 0;
        for (Slot slot : function.slots()) {
            frameBytes += slot.size();
        }
        return new InlineSummary(size, frameBytes, callsItself, obstacle);
    }

    /// Whether a second function with this one's body could stand for it.
    boolean canBeCopied(Function function) {
        return obstacle == null
                && function.labels().isEmpty()
                && !function.has(Function.Attribute.NO_INLINE)
                && !function.signature().isVariadic()
                && function.section() == null
                && function.module().hasExactDefinition(function);
    }

    static int sizeOf(Instruction instruction) {
        return switch (instruction.op()) {
            case PHI, COPY, JUMP, RETURN, UNREACHABLE, TRUNC, BITCAST, PTRADD -> 0;
            case CALL -> 1 + instruction.operandCount();
            case SWITCH -> 2 + instruction.block().successorCount();
            default -> 1;
        };
    }

    /// Guesses how much of the callee disappears because of what this call passes.
    static int savings(Instruction call, Function callee) {
        int savings = sizeOf(call) + 2;
        for (int i = 0; i < callee.parameters().size(); i++) {
            Value argument = call.operand(i + 1);
            Register parameter = callee.parameters().get(i);
            if (callee.signature().parameters().get(i).byValue() != null) {
                savings += 8;
            } else if (argument instanceof Slot) {
                savings += AliasOracle.escapes(parameter) ? 0 : 12;
            } else if (!(argument instanceof Register)) {
                savings += savingsIfConstant(parameter);
            }
        }
        return savings + (callee.signature().returnedAggregate() == null ? 0 : 8);
    }

    private static int savingsIfConstant(Register parameter) {
        int savings = 0;
        int counted = 0;
        for (Use use = parameter.firstUse(); use != null && counted++ < MAX_USES_COUNTED; use = use.next()) {
            Instruction user = use.user();
            savings += switch (user.op()) {
                case CALL -> use.index() == 0 ? 20 : 0;
                case SWITCH -> 4 * user.block().successorCount();
                case SDIV, UDIV, SREM, UREM -> use.index() == 1 ? 12 : 0;
                case MEMCOPY, MEMMOVE, MEMSET -> use.index() == 2 ? 8 : 0;
                case BRANCH -> 6;
                default -> foldsWith(use) ? (user.op().isComparison() ? 6 : 2) : 0;
            };
        }
        return savings;
    }

    private static boolean foldsWith(Use use) {
        Instruction user = use.user();
        return user.op().isPure()
                && (user.operandCount() == 1
                        || (user.operandCount() == 2 && user.operand(1 - use.index()) instanceof Constant));
    }
}
