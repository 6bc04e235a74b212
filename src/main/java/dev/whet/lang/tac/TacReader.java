package dev.whet.lang.tac;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Cases;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.LineReader;
import dev.whet.lang.LineReader.Word;
import dev.whet.lang.Procedure;
import dev.whet.lang.tac.Statement.Kind;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads three-address code into IR: finds the procedures, and has a [BodyReader] translate each.
public final class TacReader {
    /// A first line like this says what `--live` would. Whet writes one when it has changed which registers are
    /// assigned.
    static final String LIVE_COMMENT = "# live:";
    /// The name of the code before the first procedure.
    static final String TOP = "";

    final TacProgram program;
    final Diagnostics diagnostics;
    final Set<String> labels = new HashSet<>();
    final Map<String, Function> functions = new LinkedHashMap<>();
    final Set<String> shared = new TreeSet<>();
    private final Map<String, Integer> inputs;
    private int helpers;

    private TacReader(SourceFile file, Diagnostics diagnostics, Map<String, Integer> inputs) {
        this.diagnostics = diagnostics;
        this.inputs = inputs;
        program = new TacProgram(new Module(file.name()));
    }

    /// Reads a program or a fragment.
    ///
    /// @param inputs the values that a fragment's registers start with
    /// @param live the registers that matter at a fragment's exits; by default, all that it assigns
    /// @throws CompileException after it has reported errors
    public static TacProgram read(
            SourceFile file, Diagnostics diagnostics, Map<String, Integer> inputs, @Nullable List<String> live) {
        return new TacReader(file, diagnostics, inputs)
                .translate(TacParser.parse(file, diagnostics), live == null ? liveComment(file) : live);
    }

    private static @Nullable List<String> liveComment(SourceFile file) {
        String first = file.lineText(1);
        if (!first.startsWith(LIVE_COMMENT)) return null;
        return Stream.of(first.substring(LIVE_COMMENT.length()).split("[,\\s]+", -1))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private TacProgram translate(List<Statement> statements, @Nullable List<String> live) {
        Map<String, List<Statement>> bodies = split(statements, findProcedures(statements));
        program.isFragment = !bodies.containsKey("main");
        if (!program.isFragment && requireNonNull(bodies.get(TOP)).isEmpty()) bodies.remove(TOP);
        if (program.isFragment) studyFragment(requireNonNull(bodies.get(TOP)), live);
        for (String name : bodies.keySet()) {
            functions.put(name, Procedure.declare(program.module, name));
            program.callees.put(functions.get(name), name);
        }
        bodies.forEach((name, body) -> program.procedures.add(new BodyReader(this, name, body).read()));
        diagnostics.stopIfErrors();
        Procedure.addMain(requireNonNull(functions.get(program.isFragment ? TOP : "main")), this::report);
        return program;
    }

    /// A label starts a procedure if it is `main`, is called, or is used as a value.
    private Set<String> findProcedures(List<Statement> statements) {
        for (Statement statement : statements) {
            if (statement.kind() == Kind.LABEL && !labels.add(statement.name().text())) {
                diagnostics
                        .error(
                                statement.position(),
                                "the label %s is already defined",
                                LineReader.quote(statement.name().text()))
                        .report();
            }
        }
        Set<String> starts = new HashSet<>(List.of("main"));
        Set<String> handles = new LinkedHashSet<>();
        for (Statement statement : statements) {
            String name = statement.name().text();
            program.names.add(name);
            if (statement.kind() == Kind.CALL) starts.add(name);
            if (statement.kind() == Kind.ASSIGN && labels.contains(name)) {
                diagnostics
                        .error(statement.position(), "%s is a label, so it cannot be assigned", LineReader.quote(name))
                        .report();
            }
            for (Word operand : statement.operands()) {
                program.names.add(operand.text());
                if (labels.contains(operand.text())) handles.add(operand.text());
            }
        }
        diagnostics.stopIfErrors();
        program.handles.addAll(handles);
        starts.addAll(handles);
        program.names.stream().filter(name -> name.matches("arg[0-9]+")).forEach(shared::add);
        shared.addAll(List.of("arg0", "ret"));
        return starts;
    }

    private static Map<String, List<Statement>> split(List<Statement> statements, Set<String> starts) {
        Map<String, List<Statement>> bodies = new LinkedHashMap<>();
        List<Statement> body = bodies.computeIfAbsent(TOP, _ -> new ArrayList<>());
        for (Statement statement : statements) {
            if (statement.kind() == Kind.LABEL
                    && starts.contains(statement.name().text())) {
                body = bodies.computeIfAbsent(statement.name().text(), _ -> new ArrayList<>());
            }
            body.add(statement);
        }
        return bodies;
    }

    private void studyFragment(List<Statement> body, @Nullable List<String> live) {
        for (Statement statement : body) {
            if (statement.kind() == Kind.ASSIGN)
                program.shown.add(statement.name().text());
            for (Word operand : statement.operands()) {
                if (!Statement.isInteger(operand) && !labels.contains(operand.text()))
                    program.registers.add(operand.text());
            }
        }
        program.registers.addAll(program.shown);
        program.registers.addAll(shared);
        if (live != null) {
            program.shown.clear();
            program.shown.addAll(live);
        }
    }

    /// The global that stands for a register outside its procedure.
    Address global(String register) {
        String name = TacProgram.GLOBAL_PREFIX + register;
        Symbol known = program.module.find(name);
        if (known != null) return known.address();
        Global global = program.module.add(new Global(name));
        byte[] value = ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(inputs.getOrDefault(register, 0))
                .array();
        global.define(Integer.BYTES, value, List.of());
        global.setAlignment(Integer.BYTES);
        global.setLinkage(Symbol.Linkage.INTERNAL);
        return global.address();
    }

    Address text(String text) {
        return program.module.addText("text." + ++helpers, text);
    }

    /// Starts a function that serves the call at one position.
    Builder helper(int position) {
        Function function = program.module.addFunction("call." + ++helpers, Procedure.SIGNATURE);
        function.setLinkage(Symbol.Linkage.INTERNAL);
        Builder builder = new Builder(function.define());
        builder.setPosition(position);
        return builder;
    }

    /// Ends the block with a switch that goes to a new block for each of `count` values, and returns the default's
    /// block followed by those.
    static List<Block> switchOver(Builder builder, Value value, int first, int count) {
        List<Block> blocks = new ArrayList<>(List.of(builder.function().newBlock()));
        List<Cases.Case> cases = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            blocks.add(builder.function().newBlock());
            cases.add(new Cases.Case((long) first + i, (long) first + i, i + 1));
        }
        builder.switchOn(value, new Cases(cases), blocks);
        return blocks;
    }

    /// Prints a fragment's registers, and the label that it left by.
    private void report(Builder main, Register exit) {
        for (String register : program.shown) {
            main.emit(Op.PRINT_TEXT, Type.VOID, text(register + " = "));
            main.emit(
                    Op.PRINT,
                    Type.VOID,
                    main.load(Type.I32, global(register), 0, Access.ANY).result());
        }
        List<Block> ways = switchOver(main, exit, 1, program.exits.size());
        for (int i = 1; i < ways.size(); i++) {
            main.moveToEnd(ways.get(i));
            main.emit(Op.PRINT_TEXT, Type.VOID, text("exit " + program.exits.get(i - 1) + "\n"));
            main.jump(ways.getFirst());
        }
        main.moveToEnd(ways.getFirst());
    }
}
