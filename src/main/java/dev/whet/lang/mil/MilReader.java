package dev.whet.lang.mil;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.EvaluationCosts;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Local;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import dev.whet.lang.LineReader;
import dev.whet.lang.LineReader.Word;
import dev.whet.lang.Procedure;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads MIL into IR, in one pass. Each variable is one register and each line about one instruction.
public final class MilReader {
    private static final String COMMENTS = "#;";

    private final Module module;
    private final Diagnostics diagnostics;
    private final LineReader line;
    private final boolean hasFunctions;
    private final Map<String, Procedure> procedures = new LinkedHashMap<>();
    private final Map<String, Function> functions = new HashMap<>();
    private final Map<String, Word> firstCalls = new LinkedHashMap<>();
    private final List<Word> operands = new ArrayList<>();
    private @Nullable Procedure open;
    /// Where the current instruction starts.
    private int position;

    private boolean hasSigns;

    private MilReader(SourceFile file, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        module = new Module(file.name());
        int base = diagnostics.sources().add(file);
        line = new LineReader(file, base, COMMENTS);
        hasFunctions = hasFunctions(new LineReader(file, base, COMMENTS));
        position = base;
    }

    /// Reads a file in either dialect.
    ///
    /// @throws CompileException after it has reported errors
    public static MilProgram read(SourceFile file, Diagnostics diagnostics) {
        return new MilReader(file, diagnostics).readAll();
    }

    private static boolean hasFunctions(LineReader lines) {
        while (lines.advance()) {
            if (lines.peek(0) == 'f'
                    && lines.take(LineReader::isNamePart).text().equals(Mnemonic.FUNCTION.text)) return true;
        }
        return false;
    }

    private MilProgram readAll() {
        int start = position;
        if (!hasFunctions) openFunction(new Word("main", start));
        line.forEachLine(diagnostics, this::readLine);
        if (hasFunctions && open != null)
            diagnostics
                    .error(open.function().position(), "this function has no 'endfunc'")
                    .report();
        closeFunction();
        for (Word callee : firstCalls.values()) {
            if (!procedures.containsKey(callee.text()))
                Procedure.reportUnknown(diagnostics, "there is no function %s", callee, procedures.keySet());
        }
        if (!procedures.containsKey("main"))
            diagnostics.error(start, "there is no function 'main' to start in").report();
        diagnostics.stopIfErrors();
        Procedure.addMain(function("main"), (_, _) -> {});
        EvaluationCosts costs = hasFunctions && !hasSigns ? EvaluationCosts.MIL_WITHOUT_SIGNS : EvaluationCosts.MIL;
        return new MilProgram(module, List.copyOf(procedures.values()), hasFunctions, costs);
    }

    private void readLine() {
        position = line.position();
        Mnemonic mnemonic = readMnemonic();
        if (mnemonic == null) return;
        operands.clear();
        while (!line.atEnd()) {
            Word operand = line.take(next -> next > ' ' && next != ',');
            if (operand.text().isEmpty()) throw line.expected("an operand");
            operands.add(operand);
            line.accept(",");
        }
        if (operands.size() != mnemonic.operandCount) {
            throw new CompileException(
                    position,
                    "'%s' takes %d operand%s, not %d: %s"
                            .formatted(
                                    mnemonic.text,
                                    mnemonic.operandCount,
                                    mnemonic.operandCount == 1 ? "" : "s",
                                    operands.size(),
                                    (mnemonic.text + " " + mnemonic.operands).strip()));
        }
        if (mnemonic.needsFunctions() && !hasFunctions) {
            throw new CompileException(
                    position, "'" + mnemonic.text + "' belongs in a function, but this file has no 'func'");
        }
        translate(mnemonic);
    }

    /// Null for a heading such as `BB3`, and after an error. A symbol needs no blank after it, as in `:L`.
    private @Nullable Mnemonic readMnemonic() {
        boolean isWord = LineReader.isNamePart(line.peek(0));
        Word word = line.take(next -> next > ' ' && LineReader.isNamePart(next) == isWord);
        if (word.text().isEmpty()) throw line.expected("an instruction");
        Mnemonic mnemonic = Mnemonic.spelled(word.text());
        if (mnemonic == null && !(line.atEnd() && word.text().matches("BB[0-9]+"))) {
            Procedure.reportUnknown(diagnostics, "%s is not a MIL instruction", word, Mnemonic.spellings());
        }
        return mnemonic;
    }

    private void translate(Mnemonic mnemonic) {
        if (mnemonic == Mnemonic.FUNCTION) {
            openFunction(operands.getFirst());
            return;
        }
        Procedure code = current();
        switch (mnemonic) {
            case END_FUNCTION -> closeFunction();
            case DECLARE -> declare(operands.getFirst(), null);
            case DECLARE_ARRAY -> declare(operands.getFirst(), LineReader.integer(operands.getLast()));
            case LABEL -> code.define(operands.getFirst());
            case JUMP -> code.jump(position, code.target(operands.getFirst()));
            case BRANCH -> code.branch(position, value(1), code.target(operands.getFirst()));
            case LOAD -> code.emit(position, Op.LOAD_ELEMENT, scalar(0), array(1), value(2));
            case STORE -> code.emit(position, Op.STORE_ELEMENT, null, array(0), value(1), value(2));
            case READ_ELEMENT ->
                code.emit(position, Op.STORE_ELEMENT, null, array(0), value(1), code.compute(position, Op.READ));
            case PRINT_ELEMENT ->
                code.emit(position, Op.PRINT, null, code.compute(position, Op.LOAD_ELEMENT, array(0), value(1)));
            case CALL -> {
                firstCalls.putIfAbsent(operands.getFirst().text(), operands.getFirst());
                code.emit(
                                position,
                                Op.CALL,
                                scalar(1),
                                function(operands.getFirst().text()).address())
                        .setDetail(Procedure.SIGNATURE);
            }
            case RETURN -> {
                code.emit(position, Op.RETURN, null, value(0));
                code.spellOut(position);
            }
            default -> translatePlain(mnemonic);
        }
    }

    private void translatePlain(Mnemonic mnemonic) {
        int first = mnemonic.hasTarget() ? 1 : 0;
        Register target = mnemonic.hasTarget() ? scalar(0) : null;
        Value[] values = new Value[operands.size() - first];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(first + i);
        }
        current().emit(position, requireNonNull(mnemonic.op), target, values);
    }

    private Procedure current() {
        if (open == null)
            throw new CompileException(position, "this is outside any function, and MIL with functions has no globals");
        return open;
    }

    private Function function(String name) {
        return functions.computeIfAbsent(name, _ -> Procedure.declare(module, name));
    }

    private void openFunction(Word name) {
        if (open != null)
            diagnostics
                    .error(position, "the function before this one has no 'endfunc'")
                    .report();
        closeFunction();
        boolean repeated = procedures.containsKey(name.text());
        open = new Procedure(name.text(), function(repeated ? name.text() + " " + position : name.text()));
        open.function().setPosition(position);
        procedures.putIfAbsent(name.text(), open);
        if (repeated)
            throw new CompileException(
                    name.position(), "the function " + LineReader.quote(name.text()) + " is already defined");
    }

    private void closeFunction() {
        if (open != null) {
            open.reportUndefinedLabels(diagnostics, "there is no label %s to jump to");
            if (!diagnostics.hasErrors()) open.finish();
        }
        open = null;
    }

    /// With functions, a declaration is also an instruction, which sets the variable to zero.
    private void declare(Word name, @Nullable Constant length) {
        Procedure code = current();
        if (!isName(name.text()))
            throw new CompileException(name.position(), LineReader.quote(name.text()) + " is not a name");
        Local variable = code.variables().get(name.text());
        if (variable == null) {
            variable = length == null
                    ? code.addScalar(name.text())
                    : code.addArray(
                            name.text(), length.low(), operands.getLast().position());
        } else if (!hasFunctions || !hasShape(variable, length)) {
            throw new CompileException(
                    name.position(),
                    LineReader.quote(name.text()) + " is already declared"
                            + (hasFunctions ? " with another size" : ""));
        }
        if (hasFunctions && !code.isAtStart()) {
            code.spellOut(position);
            if (variable instanceof Slot array) code.at(position).clearMemory(array, array.size());
            else code.at(position).assign((Register) variable, Constant.i32(0));
        }
    }

    private static boolean hasShape(Local variable, @Nullable Constant length) {
        return variable instanceof Slot array
                ? length != null && length.is(array.size() / Integer.BYTES)
                : length == null;
    }

    private static boolean isName(String text) {
        return !LineReader.isDigit(text.charAt(0)) && text.chars().allMatch(LineReader::isNamePart);
    }

    private Value value(int index) {
        Word word = operands.get(index);
        char first = word.text().charAt(0);
        if (first == '$') return argument(word);
        if (first != '-' && first != '+' && !LineReader.isDigit(first)) return scalar(index);
        hasSigns |= first == '-';
        return LineReader.integer(word);
    }

    private Value argument(Word word) {
        if (!hasFunctions || !word.text().matches("\\$[0-9]{1,4}")) {
            throw new CompileException(
                    word.position(),
                    hasFunctions
                            ? "an argument is written $0 to $9999"
                            : "only a function has arguments, and this file has no 'func'");
        }
        return current()
                .compute(
                        position,
                        Op.ARGUMENT,
                        Constant.i32(Integer.parseInt(word.text().substring(1))));
    }

    private Register scalar(int index) {
        if (variable(index, false) instanceof Register register) return register;
        throw wrongKind(index, "is an array, but a scalar is needed here");
    }

    private Slot array(int index) {
        if (variable(index, true) instanceof Slot slot) return slot;
        throw wrongKind(index, "is a scalar, but an array is needed here");
    }

    /// An undeclared name is declared once it has been reported, so that its other uses keep quiet.
    private Local variable(int index, boolean isArray) {
        Word name = operands.get(index);
        Local variable = current().variables().get(name.text());
        if (variable != null) return variable;
        if (!isName(name.text()))
            throw wrongKind(index, "is not a name, but " + (isArray ? "an array" : "a variable") + " is needed here");
        Procedure.reportUnknown(
                diagnostics,
                "%s is not declared on an earlier line",
                name,
                current().variables().keySet());
        return isArray
                ? current().addArray(name.text(), 1, position)
                : current().addScalar(name.text());
    }

    private CompileException wrongKind(int index, String complaint) {
        return new CompileException(
                operands.get(index).position(),
                LineReader.quote(operands.get(index).text()) + " " + complaint);
    }
}
