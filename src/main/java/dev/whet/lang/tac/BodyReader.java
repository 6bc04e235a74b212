package dev.whet.lang.tac;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.LineReader;
import dev.whet.lang.LineReader.Word;
import dev.whet.lang.Procedure;
import dev.whet.lang.tac.Statement.Kind;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// Translates the statements of one procedure, or of a fragment's own text.
final class BodyReader {
    private final TacReader reader;
    private final TacProgram program;
    private final List<Statement> body;
    private final Procedure code;
    private final boolean isFragment;
    /// The registers that come from outside, and those that are seen there afterwards.
    private final Set<String> imported;
    private final Set<String> exported;
    private final Set<String> assigned = new HashSet<>();

    BodyReader(TacReader reader, String name, List<Statement> body) {
        this.reader = reader;
        this.body = body;
        program = reader.program;
        code = new Procedure(name, requireNonNull(reader.functions.get(name)));
        isFragment = program.isFragment && name.equals(TacReader.TOP);
        imported = new TreeSet<>(isFragment ? program.registers : reader.shared);
        exported = isFragment ? program.shown : reader.shared;
        imported.addAll(exported);
        for (Statement statement : body) {
            if (statement.kind() == Kind.ASSIGN) assigned.add(statement.name().text());
        }
    }

    Procedure read() {
        load(0, imported);
        body.forEach(this::translate);
        if (code.fallsThrough()) leave(0, 0);
        if (isFragment) addExits();
        code.reportUndefinedLabels(reader.diagnostics, "there is no label %s in this procedure");
        if (!reader.diagnostics.hasErrors()) code.finish();
        return code;
    }

    private void addExits() {
        for (Word label : code.undefinedLabels()) {
            if (!reader.labels.contains(label.text())) {
                code.define(label);
                code.target(label).setName(null);
                program.exits.add(label.text());
                leave(0, program.exits.size());
            }
        }
    }

    private void translate(Statement statement) {
        int position = statement.position();
        Value[] operands = statement.operands().stream()
                .map(operand -> value(operand, position))
                .toArray(Value[]::new);
        switch (statement.kind()) {
            case ASSIGN ->
                code.emit(position, statement.op(), register(statement.name().text()), operands);
            case STORE -> code.emit(position, statement.op(), null, operands);
            case LABEL -> code.define(statement.name());
            case JUMP -> code.jump(position, code.target(statement.name()));
            case IF ->
                code.branch(position, code.compute(position, statement.op(), operands), code.target(statement.name()));
            case CALL -> call(statement.name().text(), position);
            case RETURN -> {
                if (operands.length > 0) code.emit(position, Op.COPY, register("ret"), operands);
                code.spellOut(position);
                leave(position, 0);
            }
        }
    }

    private Register register(String name) {
        return code.variables().get(name) instanceof Register register ? register : code.addScalar(name);
    }

    private Value value(Word operand, int position) {
        if (Statement.isInteger(operand)) return LineReader.integer(operand);
        if (!reader.labels.contains(operand.text())) return register(operand.text());
        return code.compute(
                position, Op.OPAQUE, Constant.i32(TacProgram.FIRST_HANDLE + program.handles.indexOf(operand.text())));
    }

    private void load(int position, Collection<String> registers) {
        for (String name : registers) {
            code.emit(position, Op.LOAD, register(name), reader.global(name)).set(Flag.VOLATILE, true);
        }
    }

    private void store(int position, Collection<String> registers) {
        for (String name : registers) {
            code.emit(position, Op.STORE, null, reader.global(name), register(name))
                    .set(Flag.VOLATILE, true);
        }
    }

    private void leave(int position, int way) {
        store(position, exported);
        code.emit(position, Op.RETURN, null, Constant.i32(way));
    }

    private void call(String name, int position) {
        Function callee = reader.functions.get(name);
        boolean isRegister = assigned.contains(name) || imported.contains(name);
        if (callee == null && name.equals("print")) {
            store(position, List.of("arg0"));
            code.emit(position, Op.PRINT, null, register("arg0"));
        } else if (callee == null && name.equals("read")) {
            code.emit(position, Op.READ, register("ret"));
            store(position, List.of("ret"));
        } else {
            // The handle is queued first, because the stores may overwrite the register that holds it.
            if (callee == null && isRegister) code.emit(position, Op.PARAM, null, register(name));
            Function target = callee != null ? callee : isRegister ? dispatcher(position) : external(name, position);
            store(position, reader.shared);
            code.emit(position, Op.CALL, null, target.address()).setDetail(Procedure.SIGNATURE);
            load(position, reader.shared);
        }
    }

    private Function external(String name, int position) {
        Builder builder = reader.helper(position);
        fail(builder, LineReader.quote(name) + " is external, so it cannot be run");
        program.callees.put(builder.function(), name);
        return builder.function();
    }

    /// A function that calls the procedure whose handle is its argument.
    private Function dispatcher(int position) {
        Builder builder = reader.helper(position);
        Register handle = builder.emit(Op.ARGUMENT, Type.I32, Constant.i32(0)).result();
        List<Block> ways = TacReader.switchOver(builder, handle, TacProgram.FIRST_HANDLE, program.handles.size());
        builder.moveToEnd(ways.getFirst());
        fail(builder, "the value that is called is not a procedure");
        for (int i = 1; i < ways.size(); i++) {
            builder.moveToEnd(ways.get(i));
            Function callee = requireNonNull(reader.functions.get(program.handles.get(i - 1)));
            builder.returnWith(
                    builder.call(Procedure.SIGNATURE, callee.address()).result());
        }
        return builder.function();
    }

    private void fail(Builder builder, String message) {
        builder.emit(Op.FAIL, Type.VOID, reader.text(message));
        builder.emit(Op.UNREACHABLE, Type.VOID);
    }
}
