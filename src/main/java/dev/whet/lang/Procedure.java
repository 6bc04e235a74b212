package dev.whet.lang;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Slot;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.LineReader.Word;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// One function of a teaching language: builds its IR from labels and jumps in text order, and remembers how it was
/// written. Code that the user did not write has no position.
public final class Procedure {
    /// Every procedure returns an `i32`, and gets its arguments by other means.
    public static final Signature SIGNATURE = Signature.of(Type.I32);
    public static final int MAX_ARRAY_LENGTH = 1 << 26;

    private static final String PREFIX = "user.";

    private final String name;
    private final Function function;
    private final Map<String, Local> variables = new LinkedHashMap<>();
    private final Map<String, Block> labels = new HashMap<>();
    private final Map<String, Word> undefinedLabels = new LinkedHashMap<>();
    private final List<Block> layout = new ArrayList<>();
    /// The positions of jumps, returns and declarations that the text spells out, and a writer should keep.
    private final Set<Integer> spelledOut = new HashSet<>();
    private final Builder builder;

    /// @param function one with [#SIGNATURE] and no body yet
    public Procedure(String name, Function function) {
        this.name = name;
        this.function = function;
        builder = new Builder(function.define());
        layout.add(function.entry());
    }

    /// Declares a function under a name that cannot clash with the C library's.
    public static Function declare(Module module, String name) {
        Function function = module.addFunction(PREFIX + name, SIGNATURE);
        function.setLinkage(Symbol.Linkage.INTERNAL);
        return function;
    }

    /// The name that the user knows a function by.
    public static String nameOf(Function function) {
        return nameOf(function.name());
    }

    public static String nameOf(String symbol) {
        return symbol.startsWith(PREFIX) ? symbol.substring(PREFIX.length()) : symbol;
    }

    /// Adds a `main` that calls `start`, lets `report` add code that gets the result, and returns 0.
    public static void addMain(Function start, BiConsumer<Builder, Register> report) {
        Builder main = new Builder(start.module().addFunction("main", SIGNATURE).define());
        report.accept(main, main.call(SIGNATURE, start.address()).result());
        main.returnWith(Constant.i32(0));
    }

    public String name() {
        return name;
    }

    public Function function() {
        return function;
    }

    public boolean calls(Function callee) {
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (callee.equals(instruction.callee())) return true;
            }
        }
        return false;
    }

    /// The scalars and arrays, in order of declaration.
    public Map<String, Local> variables() {
        return variables;
    }

    public Register addScalar(String variable) {
        Register register = function.newRegister(Type.I32, variable);
        variables.put(variable, register);
        return register;
    }

    public Slot addArray(String variable, long length, int position) {
        if (length < 1 || length > MAX_ARRAY_LENGTH) {
            throw new CompileException(
                    position, "an array has from 1 to " + MAX_ARRAY_LENGTH + " elements, not " + length);
        }
        Slot slot = function.newSlot((int) length * Integer.BYTES, Integer.BYTES, variable);
        variables.put(variable, slot);
        return slot;
    }

    public Register newTemporary() {
        return function.newRegister(Type.I32);
    }

    /// Whether no label or instruction has been added.
    public boolean isAtStart() {
        return layout.size() == 1 && function.entry().first() == null;
    }

    /// The builder for the next instruction, which starts a block if the last one has ended.
    public Builder at(int position) {
        if (builder.block().isTerminated()) {
            open(function.newBlock());
        }
        builder.setPosition(position);
        return builder;
    }

    /// Adds an instruction. A division needs no check if its divisor is a constant that makes it safe.
    public Instruction emit(int position, Op op, @Nullable Register result, Value... operands) {
        boolean safe = op.isCheckedDivision()
                && operands[1] instanceof Constant divisor
                && !divisor.isZero()
                && !divisor.is(-1);
        Op actual = !safe ? op : op == Op.CHECKED_DIV ? Op.SDIV : Op.SREM;
        return at(position).insert(new Instruction(actual, result, operands));
    }

    /// Adds an instruction that gives a new temporary.
    public Register compute(int position, Op op, Value... operands) {
        return emit(position, op, newTemporary(), operands).result();
    }

    /// Goes on in a block that is not placed yet. The code so far falls through to it.
    public void open(Block block) {
        Block last = builder.block();
        if (!last.isTerminated()) {
            builder.setPosition(0);
            builder.jump(block);
        } else if (last.terminator().op() == Op.BRANCH) {
            last.addSuccessor(block);
        }
        layout.add(block);
        builder.moveToEnd(block);
    }

    /// The block of a label, which may be defined later.
    public Block target(Word label) {
        return labels.computeIfAbsent(label.text(), _ -> {
            undefinedLabels.put(label.text(), label);
            return function.newBlock();
        });
    }

    public void define(Word label) {
        Block block = target(label);
        if (undefinedLabels.remove(label.text()) == null) {
            throw new CompileException(
                    label.position(), "the label " + LineReader.quote(label.text()) + " is already defined");
        }
        block.setName(label.text());
        open(block);
    }

    /// The first mention of each label that has not been defined.
    public List<Word> undefinedLabels() {
        return List.copyOf(undefinedLabels.values());
    }

    public void reportUndefinedLabels(Diagnostics diagnostics, String format) {
        List<String> defined = labels.keySet().stream()
                .filter(label -> !undefinedLabels.containsKey(label))
                .sorted()
                .toList();
        for (Word label : undefinedLabels()) {
            reportUnknown(diagnostics, format, label, defined);
        }
    }

    public static void reportUnknown(Diagnostics diagnostics, String format, Word name, Iterable<String> known) {
        Diagnostic error = diagnostics.error(name.position(), format, LineReader.quote(name.text()));
        String nearest = Suggestions.nearest(name.text(), known);
        (nearest == null ? error : error.help("did you mean '%s'?", nearest)).report();
    }

    public void jump(int position, Block target) {
        spellOut(position);
        at(position).jump(target);
    }

    /// Jumps if the condition is not zero, and else goes on.
    public void branch(int position, Value condition, Block target) {
        emit(position, Op.BRANCH, null, condition).block().addSuccessor(target);
    }

    public void spellOut(int position) {
        spelledOut.add(position);
    }

    public boolean isSpelledOut(Instruction instruction) {
        return spelledOut.contains(instruction.position());
    }

    /// Whether control can reach the end of the code so far.
    public boolean fallsThrough() {
        return !builder.block().isTerminated() || builder.block().terminator().op() == Op.BRANCH;
    }

    private static boolean isUnwritten(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.position() != 0) return false;
        }
        return true;
    }

    /// Ends the body, where running off the end returns 0. Every label must be defined.
    public void finish() {
        if (fallsThrough()) {
            at(0).returnWith(Constant.i32(0));
        }
        // No edge may lead to the entry, but a first label that nothing jumps to can be its name.
        Block entry = function.entry();
        if (entry.terminator().op() == Op.JUMP
                && entry.name() == null
                && isUnwritten(entry)
                && entry.successor(0).predecessorCount() == 1) {
            entry.setName(entry.successor(0).name());
            layout.remove(entry.successor(0));
            entry.absorbSuccessor();
        }
        function.reorderBlocks(layout);
    }
}
