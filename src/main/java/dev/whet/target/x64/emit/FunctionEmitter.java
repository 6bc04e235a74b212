package dev.whet.target.x64.emit;

import dev.whet.codegen.layout.BlockLayout;
import dev.whet.debug.DebugInfo;
import dev.whet.ir.Block;
import dev.whet.ir.Cases;
import dev.whet.ir.CodeOption;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Op;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.JumpTable;
import dev.whet.target.x64.isa.Linking;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.X64;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Emits a finished function's blocks in their order, with the jumps that this order calls for.
///
/// A block's place in the assembler is its id.
public final class FunctionEmitter {
    private final Function function;
    private final Assembler out;
    private final FrameEmitter frame;
    private final InstructionEmitter instructions;
    private final @Nullable DebugMarks marks;
    private final boolean marksBranchTargets;
    /// By block id: the name that jump tables know the block by.
    private final @Nullable String[] caseNames;

    private final Set<Symbol> emittedTables = new HashSet<>();
    /// The first computed jump. Any others are copies of it.
    private @Nullable Block computedJump;

    private FunctionEmitter(Function function, Assembler out) {
        this.function = function;
        this.out = out;
        this.frame = new FrameEmitter(function, out);
        this.instructions = new InstructionEmitter(function, new Operands(function, out), frame, out);
        this.caseNames = new String[function.blockCount()];
        this.marksBranchTargets = function.module().has(CodeOption.MARK_BRANCH_TARGETS);
        DebugInfo info = DebugInfo.of(function.module());
        this.marks = info == null ? null : new DebugMarks(function, info, out);
    }

    public static void emit(Function function, Assembler out) {
        new FunctionEmitter(function, out).emitBlocks();
    }

    private void emitBlocks() {
        for (Block block : function.blocks()) {
            Instruction terminator = block.terminator();
            if (terminator.detail() instanceof JumpTable table) emitTable(block, table);
            if (terminator.opcode() == Pseudo.JUMP_INDIRECT && computedJump == null) computedJump = block;
        }
        Map<Block, List<Label>> labels = placeLabels();
        BitSet aligned = BlockLayout.alignedBlocks(function);
        for (Block block : function.blocks()) {
            if (aligned.get(block.id())) out.align();
            if (isJumpedTo(block)) out.bind(block.id());
            String caseName = caseNames[block.id()];
            if (caseName != null) out.name(caseName);
            for (Label label : labels.getOrDefault(block, List.of())) {
                out.name(label.name());
            }
            frame.enter(block);
            if (marks != null) marks.enter(block);
            if (block.id() == 0 || caseName != null || labels.containsKey(block)) markBranchTarget();
            emitContents(block);
        }
        frame.finish();
        if (marks != null) marks.finish();
    }

    private void markBranchTarget() {
        if (marksBranchTargets) out.instruction(X64.ENDBR64, Type.VOID);
    }

    private static boolean isJumpedTo(Block block) {
        for (int i = 0; i < block.predecessorCount(); i++) {
            Block source = block.predecessor(i);
            Instruction jump = source.terminator();
            if (jump.op() == Op.JUMP && source.id() + 1 != block.id()) return true;
            if (jump.opcode() != Pseudo.BRANCH) continue;
            boolean fallsIn =
                    source.id() + 1 == block.id() && !source.successor(0).equals(source.successor(1));
            if (!fallsIn || Mode.of(jump).requiredCondition().isCompound()) return true;
        }
        return false;
    }

    private void emitTable(Block block, JumpTable table) {
        if (!emittedTables.add(table.symbol())) return;
        List<String> targets = new ArrayList<>();
        for (Cases.Case range : table.cases().all()) {
            while (targets.size() <= range.high()) {
                targets.add(caseName(block.successor(targets.size() < range.low() ? 0 : range.successor())));
            }
        }
        out.table(table.symbol().name(), targets);
    }

    private String caseName(Block block) {
        String name = caseNames[block.id()];
        if (name == null) {
            name = Linking.labelPrefix(function) + "case" + block.id();
            caseNames[block.id()] = name;
        }
        return name;
    }

    private Map<Block, List<Label>> placeLabels() {
        Map<Block, List<Label>> places = new HashMap<>();
        for (Label label : function.labels()) {
            Block block = computedJump != null && label.index() < computedJump.successorCount()
                    ? computedJump.successor(label.index())
                    : function.entry();
            places.computeIfAbsent(block, _ -> new ArrayList<>()).add(label);
        }
        return places;
    }

    private void emitContents(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (marks != null) marks.before(instruction);
            out.origin(instruction);
            if (instruction.op() == Op.JUMP) jump(block, block.successor(0));
            else if (instruction.opcode() == Pseudo.BRANCH)
                branch(block, Mode.of(instruction).requiredCondition());
            else if (instruction.op() == Op.UNREACHABLE) unreachable(instruction);
            else instructions.emit(instruction);
            if (instruction.has(Flag.RETURNS_TWICE)) markBranchTarget();
        }
    }

    private void jump(Block from, Block to) {
        if (to.id() != from.id() + 1) out.jump(null, to.id());
    }

    private void branch(Block block, Condition condition) {
        boolean invert = condition.isCompound()
                ? condition == Condition.ORDERED_E
                : block.successor(0).id() == block.id() + 1;
        Block taken = block.successor(invert ? 1 : 0);
        Block other = block.successor(invert ? 0 : 1);
        if (!condition.isCompound()) {
            out.jump(invert ? condition.negated() : condition, taken.id());
        } else if (taken.id() == block.id() + 1) {
            out.jump(Condition.P, taken.id());
            out.jump(Condition.E, other.id());
            return;
        } else {
            out.jump(Condition.NE, taken.id());
            out.jump(Condition.P, taken.id());
        }
        jump(block, other);
    }

    /// After a call that never returns there is no need for a trap; elsewhere it beats running into other code.
    private void unreachable(Instruction instruction) {
        Instruction previous = instruction.previous();
        if (previous != null && previous.opcode() instanceof Pseudo pseudo && pseudo.isCall()) return;
        out.instruction(X64.UD2, Type.VOID);
    }
}
