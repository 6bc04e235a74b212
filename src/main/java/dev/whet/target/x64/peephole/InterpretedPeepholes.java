package dev.whet.target.x64.peephole;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.opt.Remarks;
import dev.whet.rules.Arithmetic;
import dev.whet.rules.RecentRules;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleInterpreter;
import dev.whet.rules.RuleMatch;
import dev.whet.rules.Term;
import dev.whet.target.x64.peephole.MachineRewriter.Argument;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Peephole rules that were read at run time. It stands where the generated `PeepholeRules` does for built-in ones,
/// and refuses any rule that makes an instruction which x86-64 does not have.
final class InterpretedPeepholes extends MachineRewriter
        implements RuleInterpreter.Host<Instruction, Argument, Form, Type> {
    private final RuleInterpreter<Instruction, Argument, Form, Type> interpreter;
    private final RecentRules recent = new RecentRules();
    /// The instructions that rules have made or rewritten; reaching any other is progress.
    private final Set<Instruction> touched = new HashSet<>();

    InterpretedPeepholes(
            Function function, Remarks remarks, RuleInterpreter<Instruction, Argument, Form, Type> interpreter) {
        super(function, remarks);
        this.interpreter = interpreter;
    }

    @Override
    protected boolean applyFirst(Instruction root) {
        Form form = opcode(root);
        RuleMatch<Instruction, Argument, Form, Type> match =
                form == null ? null : interpreter.match(this, root, nameOf(form));
        if (match == null) return false;
        Rule rule = match.rule();
        Instruction[] made = new Instruction[rule.replacements().size()];
        for (int i = 0; i < made.length; i++) {
            made[i] = instruction(
                    root, match, (Term.Operation) rule.replacements().get(i));
        }
        for (Instruction old = root; old != null; old = old == match.last() ? null : old.next()) {
            if (!touched.remove(old)) recent.progressed();
        }
        recent.fired(rule);
        Collections.addAll(touched, made);
        replace(rule.name(), root, match.last(), made);
        return true;
    }

    private Instruction instruction(
            Instruction root, RuleMatch<Instruction, Argument, Form, Type> match, Term.Operation term) {
        Form form = opcodeNamed(term.opcode());
        List<Argument> operands = match.values(term.operands());
        Type stated = match.type(term.type());
        String problem = problemWith(form, stated == null ? operands.getFirst().type() : stated, operands);
        if (problem != null) {
            throw match.rule().error("makes an impossible '" + term.opcode() + "': " + problem);
        }
        return make(root, form, stated, 0, operands.toArray(new Argument[0]));
    }

    private @Nullable String problemWith(Form form, Type type, List<Argument> operands) {
        Argument first = operands.getFirst();
        Argument last = operands.getLast();
        if (!isPlace(first)) return "its first operand must be a register or memory";
        if (form == Form.COPY) return problemWithCopy(first, last);
        if (operands.stream().filter(each -> isPlace(each) && !isRegister(each)).count() > 1) {
            return "at most one operand can be in memory";
        }
        for (Argument operand : operands) {
            if (!operand.type().isInteger()) return "its operands must be integers";
            if (!isPlace(operand) && !(isConstant(operand) && fitsImmediate(number(operand), type))) {
                return "a constant must fit in the operation's width, and in 32 bits";
            }
        }
        return switch (form) {
            case CLEAR -> isRegister(first) ? null : "its operand must be a register";
            case MOVZB, MOVZW, MOVSB, MOVSW, MOVSL ->
                isRegister(first) && isPlace(last) ? null : "it reads a register or memory, and writes a register";
            case SHL, SHR, SAR ->
                isShiftCount(last)
                        ? null
                        : "its count must be a constant from 0 to 63, or the count of a matched shift";
            case TEST -> isPlace(last) && !isRegister(last) ? "its second operand cannot be in memory" : null;
            case LEA ->
                isAddress(type, operands)
                        ? null
                        : "it takes a register of 32 or 64 bits, two registers or zeros, a scale of 1, 2, 4 or 8 and a constant";
            default -> null;
        };
    }

    private @Nullable String problemWithCopy(Argument to, Argument from) {
        if (to.isMemory() || from.isMemory()) return "it cannot reach memory; 'mov' can";
        if (isPlace(from) && !isRegister(from) && !isRegister(to)) return "at most one operand can be a spill slot";
        return to.type().isInteger() == from.type().isInteger() ? null : "it cannot change the class of register";
    }

    private static boolean isPlace(Argument operand) {
        return operand.isMemory() || operand.value() instanceof Register;
    }

    private static boolean fitsImmediate(long number, Type type) {
        return number == (int) number && (type.bits() >= Integer.SIZE || Math.abs(number) < 1L << type.bits());
    }

    private boolean isShiftCount(Argument count) {
        if (isConstant(count)) return number(count) >= 0 && number(count) < Long.SIZE;
        Instruction owner = requireNonNull(count.owner());
        Form form = opcode(owner);
        return (form == Form.SHL || form == Form.SHR || form == Form.SAR) && same(count, operand(owner, 1));
    }

    private boolean isAddress(Type type, List<Argument> operands) {
        Argument index = operands.get(2);
        Argument scale = operands.get(3);
        return type.bits() >= Integer.SIZE
                && isRegister(operands.getFirst())
                && (isRegister(operands.get(1)) || isNumber(operands.get(1), 0))
                && isConstant(scale)
                && (isRegister(index) ? List.of(1L, 2L, 4L, 8L).contains(number(scale)) : isNumber(index, 0))
                && isConstant(operands.getLast());
    }

    private static String nameOf(Form form) {
        return form.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Form opcodeNamed(String name) {
        return Form.valueOf(name.toUpperCase(Locale.ROOT));
    }

    @Override
    public Type typeNamed(String name) {
        return Type.valueOf(name.toUpperCase(Locale.ROOT));
    }

    @Override
    public long ask(String primitive, List<Argument> arguments) {
        Argument value = arguments.getFirst();
        return switch (primitive) {
            case "width" -> width(value);
            case "same" -> Arithmetic.truth(same(value, arguments.getLast()));
            case "is-integer" -> Arithmetic.truth(isInteger(value));
            case "is-register" -> Arithmetic.truth(isRegister(value));
            case "flags-unused" -> Arithmetic.truth(areFlagsUnused(value));
            default -> throw new IllegalArgumentException("no primitive '" + primitive + "'");
        };
    }

    @Override
    public Argument makeValue(Instruction root, Form opcode, Type type, int flags, List<Argument> operands) {
        throw new IllegalStateException("instructions do not nest");
    }
}
