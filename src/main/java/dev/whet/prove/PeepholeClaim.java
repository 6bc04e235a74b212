package dev.whet.prove;

import static java.util.Objects.requireNonNull;

import dev.whet.prove.Processor.Immediate;
import dev.whet.prove.Processor.Memory;
import dev.whet.prove.Processor.Operand;
import dev.whet.prove.Processor.Place;
import dev.whet.rules.Rule;
import dev.whet.rules.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// States that a peephole is right for one width of each instruction and one kind of each operand: both sequences leave
/// the same registers, spill slots and memory, and the same condition codes if those may be read. Different variables
/// may be the same register. Floating-point and vector copies are not modelled.
final class PeepholeClaim implements Expressions.Matched {
    private enum Kind {
        REGISTER,
        SLOT,
        MEMORY,
        CONSTANT
    }

    /// @param width that of the instruction where the variable first appeared
    /// @param owner the number of that instruction
    private record Binding(Operand operand, int width, int owner) {}

    private static final List<Integer> WIDTHS = List.of(Byte.SIZE, Short.SIZE, Integer.SIZE, Long.SIZE);
    /// There are four cases for each instruction and for each variable.
    private static final int SIZE_LIMIT = 8;

    private final Rule rule;
    private final List<Integer> widths;
    private final Iterator<Kind> kinds;
    private final Query query;
    private final Expressions expressions;
    private final String flagsAreLive;
    private final Map<String, Binding> variables = new LinkedHashMap<>();

    private PeepholeClaim(Rule rule, List<Integer> widths, List<Kind> kinds) {
        this.rule = rule;
        this.widths = widths;
        this.kinds = kinds.iterator();
        this.query = new Query(Collections.max(widths));
        this.expressions = new Expressions(query, this);
        this.flagsAreLive = query.unknownTruth();
    }

    static List<Query> about(Rule rule) {
        Set<String> seen = new HashSet<>();
        List<List<Kind>> kinds = new ArrayList<>();
        for (Term.Operation pattern : rule.patterns()) {
            for (Term operand : pattern.operands()) {
                if (operand instanceof Term.Variable variable && (variable.isWildcard() || seen.add(variable.name()))) {
                    kinds.add(variable.isConstant() ? List.of(Kind.CONSTANT) : List.of(Kind.values()));
                }
            }
        }
        if (kinds.size() + rule.patterns().size() > SIZE_LIMIT) {
            throw rule.error("has more than " + SIZE_LIMIT + " instructions and variables, too many to prove");
        }
        return Choices.all(Collections.nCopies(rule.patterns().size(), WIDTHS)).stream()
                .flatMap(widths ->
                        Choices.all(kinds).stream().map(each -> new PeepholeClaim(rule, widths, each).state()))
                .filter(query -> !query.isImpossible())
                .toList();
    }

    private Query state() {
        List<List<Operand>> matched =
                IntStream.range(0, widths.size()).mapToObj(this::match).toList();
        rule.guards().forEach(guard -> query.assume(expressions.truth(guard)));
        if (query.isImpossible()) return query;
        Processor before = new Processor(query);
        Processor after = new Processor(before);
        variables.forEach((name, binding) -> show(name, binding, before));
        for (int i = 0; i < widths.size(); i++) {
            before.execute(rule.patterns().get(i).opcode(), widths.get(i), matched.get(i));
        }
        for (Term replacement : rule.replacements()) execute((Term.Operation) replacement, after);
        claimAgreement(before, after);
        return query;
    }

    private List<Operand> match(int index) {
        Term.Operation pattern = rule.patterns().get(index);
        List<Operand> operands = pattern.operands().stream()
                .map(each -> matchOperand(each, index))
                .toList();
        if (pattern.label() != null) bind(pattern.label(), new Binding(operands.getFirst(), widths.get(index), index));
        requireWidth(pattern.type(), index);
        for (Term operand : pattern.operands()) {
            if (operand instanceof Term.Variable variable) requireWidth(variable.type(), index);
        }
        query.assume(Logic.of(exists(pattern.opcode(), operands)));
        return operands;
    }

    private Operand matchOperand(Term pattern, int index) {
        if (!(pattern instanceof Term.Variable variable)) return new Immediate(expressions.number(pattern));
        int width = widths.get(index);
        Binding earlier = variables.get(variable.name());
        Operand operand = earlier == null ? anyOperand(kinds.next(), index) : earlier.operand();
        if (!variable.isWildcard()) bind(variable.name(), new Binding(operand, width, index));
        return operand;
    }

    private Operand anyOperand(Kind kind, int index) {
        boolean takesAnyConstant =
                !Processor.writesFlags(rule.patterns().get(index).opcode());
        int constantBits = Math.min(widths.get(index), takesAnyConstant ? Long.SIZE : Integer.SIZE);
        return switch (kind) {
            case REGISTER, SLOT -> new Place(anyPlace(kind == Kind.REGISTER), kind == Kind.REGISTER);
            case MEMORY -> new Memory(anyPlace(true), query.unknownBits(Long.SIZE));
            case CONSTANT -> new Immediate(query.unknownBits(constantBits));
        };
    }

    private Bits anyPlace(boolean isRegister) {
        return Bits.of(isRegister ? 0 : 1, 1).above(query.unknownBits(Processor.PLACE_BITS - 1));
    }

    private void bind(String name, Binding binding) {
        Binding earlier = variables.putIfAbsent(name, binding);
        if (earlier != null) query.assume(same(earlier.operand(), binding.operand()));
    }

    private void requireWidth(@Nullable String type, int index) {
        if (type != null) query.assume(Logic.of(widthOfType(type) == widths.get(index)));
    }

    private int widthOfType(String type) {
        return variables.containsKey(type) ? width(type) : Integer.parseInt(type.substring(1));
    }

    /// Whether a function can hold such an instruction.
    private static boolean exists(String form, List<Operand> operands) {
        long inMemory = operands.stream().filter(Memory.class::isInstance).count();
        return !form.equals("lea")
                && !(operands.getFirst() instanceof Immediate)
                && inMemory <= (form.equals("copy") ? 0 : 1);
    }

    private void execute(Term.Operation instruction, Processor processor) {
        List<Operand> operands = instruction.operands().stream()
                .map(term -> term instanceof Term.Computed computed
                        ? new Immediate(expressions.number(computed.expression()))
                        : binding(((Term.Variable) term).name()).operand())
                .toList();
        int width = instruction.operands().getFirst() instanceof Term.Variable first ? width(first.name()) : Long.SIZE;
        if (instruction.type() != null && !instruction.opcode().equals("copy")) width = widthOfType(instruction.type());
        processor.execute(instruction.opcode(), width, operands);
    }

    /// The solver may choose the place and the address, so these stand for all.
    private void claimAgreement(Processor before, Processor after) {
        Bits place = query.unknownBits(Processor.PLACE_BITS);
        Bits address = query.unknownBits(Long.SIZE);
        String placesAgree = before.agreesAt(place, after);
        String memoryAgrees = before.byteAt(address).is(after.byteAt(address));
        String flagsAgree = Logic.or(Logic.not(flagsAreLive), before.agreesOnFlags(after));
        query.claim(Logic.and(placesAgree, memoryAgrees, flagsAgree));
        String differs = Logic.not(placesAgree);
        query.show(differs, place.unsigned(Long.SIZE), number -> "they differ in place " + number);
        query.show(differs, before.contents(place), value -> "the pattern leaves " + value);
        query.show(differs, after.contents(place), value -> "the replacement leaves " + value);
        query.show(Logic.not(memoryAgrees), "they leave different contents in memory");
        query.show(Logic.not(flagsAgree), "they leave different condition codes, which may be read");
    }

    private void show(String name, Binding binding, Processor start) {
        Bits contents = start.read(binding.operand(), binding.width());
        query.show(Logic.TRUE, contents, value -> name + " = i" + binding.width() + " " + value);
        if (binding.operand() instanceof Place(Bits number, boolean isRegister)) {
            String kind = isRegister ? " is the register" : " is the spill slot";
            query.show(Logic.TRUE, number.unsigned(Long.SIZE), place -> name + kind + " at place " + place);
        } else if (binding.operand() instanceof Memory memory) {
            query.show(Logic.TRUE, memory.base(), base -> name + " is in memory, addressed by place " + base);
        }
    }

    private Binding binding(String name) {
        return requireNonNull(variables.get(name));
    }

    private static String same(Operand left, Operand right) {
        return left instanceof Place one && right instanceof Place other
                ? one.number().is(other.number())
                : Logic.FALSE;
    }

    @Override
    public Bits constant(String name) {
        return ((Immediate) binding(name).operand()).value();
    }

    @Override
    public int width(String name) {
        return binding(name).width();
    }

    @Override
    public Bits number(String primitive, String name) {
        throw new IllegalArgumentException("no primitive '" + primitive + "'");
    }

    @Override
    public String truth(String primitive, List<String> names) {
        Binding first = binding(names.getFirst());
        return switch (primitive) {
            case "is-integer" -> Logic.TRUE;
            case "is-register" -> Logic.of(first.operand() instanceof Place place && place.isRegister());
            case "same" -> same(first.operand(), binding(names.getLast()).operand());
            case "flags-unused" -> {
                boolean areOverwritten = rule.patterns().stream()
                        .skip(first.owner() + 1L)
                        .anyMatch(later -> Processor.writesFlags(later.opcode()));
                yield Logic.or(Logic.of(areOverwritten), Logic.not(flagsAreLive));
            }
            default -> throw new IllegalArgumentException("no primitive '" + primitive + "'");
        };
    }
}
