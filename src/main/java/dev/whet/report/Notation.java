package dev.whet.report;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.text.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The names that a report gives to a function's blocks, registers, expressions and definitions.
final class Notation {
    private final Map<Block, String> blocks = new HashMap<>();
    private final Map<Value, String> registers = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private @Nullable Names names;
    private int lastNumber;

    /// Blocks are numbered as `--blocks` numbers them. One that no line of a teaching language stands for has a word.
    ///
    /// @param lastNumber the last `BBn` of the functions before this one
    Notation(Function function, boolean teaching, int lastNumber) {
        this.lastNumber = lastNumber;
        int exits = 0;
        for (Block block : function.blocks()) {
            if (!teaching || isWritten(block)) blocks.put(block, "BB" + ++this.lastNumber);
            else if (block.id() == 0) blocks.put(block, "entry");
            else blocks.put(block, (block.successorCount() == 0 ? "exit" : "edge") + (exits++ == 0 ? "" : exits));
        }
    }

    /// Everything is spelled as in a listing of the IR.
    Notation(Function function, Names names) {
        this.names = names;
        for (Block block : function.blocks()) blocks.put(block, names.of(block));
    }

    private static boolean isWritten(Block block) {
        boolean written = block.name() != null;
        for (Instruction each = block.first(); each != null && !written; each = each.next()) {
            written = each.position() != 0 || !(each.isOrdered() || each.isTerminator());
        }
        return written;
    }

    int lastNumber() {
        return lastNumber;
    }

    String of(Block block) {
        return requireNonNull(blocks.get(block));
    }

    String of(Value value) {
        if (value instanceof Constant constant) {
            if (constant.is(constant.low())) return String.valueOf(constant.low());
            return constant.type() == Type.F32 || constant.type() == Type.F64
                    ? String.valueOf(constant.toDouble())
                    : constant.toString();
        }
        if (!(value instanceof Local local)) return value.toString();
        if (names != null) return names.of(local);
        return registers.computeIfAbsent(
                local, _ -> local.name() != null && taken.add(local.name()) ? local.name() : local.toString());
    }

    String expression(Instruction instruction) {
        List<String> operands = Stream.of(instruction.operands()).map(this::of).toList();
        String symbol = symbol(instruction.op());
        if (symbol == null) return instruction.op().mnemonic() + "(" + String.join(", ", operands) + ")";
        return operands.size() == 1 ? symbol + operands.getFirst() : String.join(" " + symbol + " ", operands);
    }

    /// The register, the block, and the place in that block counted from 1, as in `x@BB2.3`.
    String definition(Instruction instruction, int place) {
        return of(instruction.result()) + "@" + of(instruction.block()) + "." + place;
    }

    private static @Nullable String symbol(Op op) {
        return switch (op) {
            case ADD, FADD -> "+";
            case SUB, NEG, FSUB, FNEG -> "-";
            case MUL, FMUL -> "*";
            case SDIV, CHECKED_DIV, FDIV -> "/";
            case SREM, CHECKED_REM -> "%";
            case EQ -> "==";
            case NE -> "!=";
            case SLT -> "<";
            case SLE -> "<=";
            case SGT -> ">";
            case SGE -> ">=";
            case LOGICAL_AND -> "&&";
            case LOGICAL_OR -> "||";
            case LOGICAL_NOT -> "!";
            default -> null;
        };
    }
}
