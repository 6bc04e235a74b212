package dev.whet.lang;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.EvaluationCounter;
import dev.whet.ir.Block;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.lang.Listing.Kind;
import dev.whet.lang.Listing.Line;
import dev.whet.source.CompileException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Writes one function as labels, jumps and instructions, under the user's names. A language supplies the spelling.
public abstract class ProcedureWriter {
    /// A longer name is replaced, so that no line passes the 254 characters that MIL's interpreters read.
    private static final int MAX_NAME_BYTES = 80;

    protected final Procedure procedure;
    protected final List<Line> lines = new ArrayList<>();
    private final Names names;
    private final Map<Local, String> given = new LinkedHashMap<>();
    private final Set<String> claimed = new HashSet<>();
    private final Map<Block, String> labels = new HashMap<>();
    private final @Nullable Register counter;

    /// The names in use anywhere in a program, and a supply of new ones.
    public static final class Names {
        private final Set<String> taken = new HashSet<>();
        private final Map<String, Integer> next = new HashMap<>();
        private final Map<String, String> shortened = new HashMap<>();

        public Names(List<Procedure> procedures, Collection<String> others) {
            taken.addAll(others);
            for (Procedure procedure : procedures) {
                taken.add(procedure.name());
                taken.addAll(procedure.variables().keySet());
                for (Block block : procedure.function().blocks()) {
                    taken.add(Objects.requireNonNullElse(block.name(), ""));
                }
            }
        }

        public String fresh(String stem) {
            while (true) {
                String name = stem + (next.merge(stem, 1, Integer::sum) - 1);
                if (taken.add(name)) return name;
            }
        }

        public String fitted(String name) {
            boolean fits = name.length() * 3 <= MAX_NAME_BYTES
                    || name.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES;
            return fits ? name : shortened.computeIfAbsent(name, _ -> fresh("long"));
        }
    }

    protected ProcedureWriter(Procedure procedure, Names names) {
        this.procedure = procedure;
        this.names = names;
        EvaluationCounter attached = procedure.function().attachment(EvaluationCounter.class);
        counter = attached == null ? null : attached.register();
    }

    /// Writes an instruction other than a jump or a branch.
    protected abstract void write(Instruction instruction, boolean isLast);

    protected abstract String labelLine(String label);

    protected abstract String jumpLine(String label);

    protected abstract String branchLine(Instruction branch, String label);

    /// The label that stands for a block which is not written at all, if it is one of those.
    protected @Nullable String labelOutside(Block block) {
        return null;
    }

    /// The label that a block keeps, whether or not anything jumps to it.
    protected abstract @Nullable String ownLabel(Block block);

    protected final void writeBlocks() {
        List<Block> blocks = new ArrayList<>();
        for (Block block : procedure.function().blocks()) {
            String outside = block.predecessorCount() == 0 ? null : labelOutside(block);
            if (outside == null) blocks.add(block);
            String label = outside == null ? ownLabel(block) : outside;
            if (label != null) labels.put(block, label);
        }
        for (int i = 0; i < blocks.size(); i++) {
            for (Block target : namedTargets(blocks, i)) {
                labels.computeIfAbsent(target, _ -> names.fresh("L"));
            }
        }
        for (int i = 0; i < blocks.size(); i++) {
            writeBlock(blocks.get(i), namedTargets(blocks, i), i == blocks.size() - 1);
        }
    }

    /// The successors that control does not simply fall through to.
    private List<Block> namedTargets(List<Block> blocks, int index) {
        Block block = blocks.get(index);
        List<Block> targets = new ArrayList<>();
        for (int i = 0; i < block.successorCount(); i++) {
            boolean fallsThrough = i == block.successorCount() - 1
                    && index + 1 < blocks.size()
                    && blocks.get(index + 1).equals(block.successor(i))
                    && !(block.terminator().op() == Op.JUMP && procedure.isSpelledOut(block.terminator()));
            if (!fallsThrough) targets.add(block.successor(i));
        }
        return targets;
    }

    private void writeBlock(Block block, List<Block> targets, boolean isLast) {
        String label = labels.get(block);
        if (label != null) addLabel(label);
        Instruction end = block.terminator();
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (!instruction.equals(end) || (end.op() != Op.JUMP && end.op() != Op.BRANCH)) write(instruction, isLast);
        }
        for (int i = 0; i < targets.size(); i++) {
            String target = requireNonNull(labels.get(targets.get(i)));
            add(end, i == 0 && end.op() == Op.BRANCH ? branchLine(end, target) : jumpLine(target));
        }
    }

    protected final void addLabel(String label) {
        lines.add(new Line(Kind.LABEL, labelLine(label), 0, false));
    }

    protected final void add(Instruction origin, String text) {
        lines.add(new Line(
                origin.isTerminator() ? Kind.JUMP : Kind.INSTRUCTION, text, origin.position(), counts(origin)));
    }

    protected final boolean counts(Instruction instruction) {
        return instruction.hasResult()
                ? isCounter(instruction.result())
                : instruction.op() == Op.PRINT && isCounter(instruction.operand(0));
    }

    protected final boolean isCounter(Value value) {
        return value.equals(counter);
    }

    /// A name of the user's as the language can write it.
    protected String fitted(String name) {
        return name;
    }

    protected final Names names() {
        return names;
    }

    /// The registers and arrays that have been written so far, in order.
    protected final Map<Local, String> given() {
        return given;
    }

    protected final String nameOf(Local local) {
        return given.computeIfAbsent(local, _ -> {
            String name = local.name();
            if (isCounter(local) && name != null) return names.taken.add(name) ? name : names.fresh(name);
            return name != null && claimed.add(name) ? fitted(name) : names.fresh("t");
        });
    }

    /// The instruction that makes a value only for `user`, a little earlier in its block, with nothing between them
    /// that changes its operands or can be seen. The two can be written as one.
    protected static @Nullable Instruction feeder(Value value, Instruction user) {
        if (!(value instanceof Register register) || register.name() != null || !register.hasOneUse()) return null;
        Instruction earlier = user.previous();
        for (int passed = 0; earlier != null && passed < user.operandCount(); passed++) {
            if (earlier.hasResult() && earlier.result().equals(register)) return earlier;
            if (earlier.op() != Op.ARGUMENT && earlier.op() != Op.OPAQUE) return null;
            earlier = earlier.previous();
        }
        return null;
    }

    /// The instruction whose [#feeder] this is, if there is one.
    protected static @Nullable Instruction fed(Instruction instruction) {
        Use use = instruction.result().firstUse();
        return use != null && instruction.equals(feeder(instruction.result(), use.user())) ? use.user() : null;
    }

    protected static CompileException unwritable(Instruction instruction, String language) {
        return new CompileException(
                instruction.position(),
                language + " cannot express the '" + instruction.op().mnemonic() + "' that these passes left here");
    }
}
