package dev.whet.opt.local;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Builder;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.Verifier;
import dev.whet.opt.PassContext;
import dev.whet.rules.Arithmetic;
import dev.whet.rules.RecentRules;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleInterpreter;
import dev.whet.rules.RuleMatch;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Rules about the IR that were read at run time. It stands where the generated `AlgebraRules` does for built-in ones.
final class InterpretedAlgebra extends IrRewriter implements RuleInterpreter.Host<Instruction, Value, Op, Type> {
    private static final Map<String, Op> OPCODES =
            Arrays.stream(Op.values()).collect(Collectors.toUnmodifiableMap(Op::mnemonic, op -> op));

    private final PassContext context;
    private final RuleInterpreter<Instruction, Value, Op, Type> interpreter;
    private final RecentRules recent = new RecentRules();
    private @Nullable Rule firing;

    InterpretedAlgebra(
            Function function, PassContext context, RuleInterpreter<Instruction, Value, Op, Type> interpreter) {
        super(function, context.remarks());
        this.context = context;
        this.interpreter = interpreter;
    }

    RecentRules recent() {
        return recent;
    }

    @Override
    protected boolean applyFirst(Instruction root) {
        Op op = opcode(root);
        RuleMatch<Instruction, Value, Op, Type> match =
                op == null ? null : interpreter.match(this, root, op.mnemonic());
        if (match == null) return false;
        Rule rule = match.rule();
        firing = rule;
        Instruction previous = root.previous();
        Value value = match.value(rule.replacements().getFirst());
        if (value.type() != root.type()) {
            throw illTyped("it puts a value of type " + value.type() + " in place of one of type " + root.type());
        }
        if (context.costs().isExact() && withdrawIfUnwritable(previous, root)) {
            context.remarks().missed(root, "rule %s makes an operation that this language lacks", rule.name());
            return false;
        }
        recent.fired(rule);
        replace(rule.name(), root, root, value);
        return true;
    }

    /// A teaching language's IR is written back as text, so it may hold only that language's operations.
    private boolean withdrawIfUnwritable(@Nullable Instruction previous, Instruction root) {
        List<Instruction> made = new ArrayList<>();
        for (Instruction each = root.previous(); each != null && each != previous; each = each.previous()) {
            made.add(each);
        }
        if (made.stream().allMatch(each -> context.costs().supports(each.op(), each.type()))) return false;
        made.forEach(Instruction::remove);
        return true;
    }

    @Override
    public Op opcodeNamed(String name) {
        return requireNonNull(OPCODES.get(name));
    }

    @Override
    public Type typeNamed(String name) {
        return Type.valueOf(name.toUpperCase(Locale.ROOT));
    }

    @Override
    public long ask(String primitive, List<Value> arguments) {
        Value value = arguments.getFirst();
        return switch (primitive) {
            case "width" -> width(value);
            case "is-integer" -> Arithmetic.truth(isInteger(value));
            case "known-ones" -> knownOnes(value);
            case "possible-ones" -> possibleOnes(value);
            case "sign-bits" -> signBits(value);
            case "is-nan" -> Arithmetic.truth(isNan(value));
            case "has-exact-reciprocal" -> Arithmetic.truth(hasExactReciprocal(value));
            case "fits-f32" -> Arithmetic.truth(fitsF32(value));
            default -> throw new IllegalArgumentException("no primitive '" + primitive + "'");
        };
    }

    @Override
    public Value makeValue(Instruction root, Op op, Type type, int flags, List<Value> operands) {
        Value[] values = operands.toArray(new Value[0]);
        boolean resizes = op == Op.SEXT || op == Op.ZEXT || op == Op.TRUNC;
        if (resizes && !(type.isInteger() && values[0].type().isInteger())) {
            throw illTyped("'" + op.mnemonic() + "' converts only between integers");
        }
        if (!resizes || (op == Op.TRUNC && values[0].type().bits() < type.bits())) checkTypes(root, op, type, values);
        return make(root, op, type, flags, values);
    }

    /// Asks about a trial instruction, since the real one may be folded away before it could be checked.
    private void checkTypes(Instruction root, Op op, Type type, Value[] operands) {
        Instruction trial = Builder.before(root).emit(op, type, operands);
        String problem = Verifier.problemWithTypes(trial);
        trial.remove();
        if (problem != null) throw illTyped("in '" + op.mnemonic() + "', " + problem);
    }

    private CompileException illTyped(String problem) {
        return requireNonNull(firing).error("makes ill-typed IR: " + problem);
    }
}
