package dev.whet.prove;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.prove.Operations.Datum;
import dev.whet.rules.Rule;
import dev.whet.rules.Term;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// States that an IR rule is right at one typing: where its guards hold and its pattern cannot trap, the replacement is
/// well typed, cannot trap, and has the pattern's value unless that is poison.
///
/// Any variable but a constant may be poison. Known bits are any that are true of a value that is not poison, so the
/// proof does not depend on how much the analysis finds.
final class IrClaim implements Expressions.Matched {
    private final Rule rule;
    private final Typings typings;
    private final Iterator<Type> types;
    private final Query query;
    private final Operations operations;
    private final Expressions expressions;
    private final Map<String, Datum> variables = new LinkedHashMap<>();
    private final Map<String, Type> variableTypes = new HashMap<>();
    private final Map<String, Bits> answers = new HashMap<>();
    /// For each flag that is written with `?`, whether it was set wherever the pattern asked.
    private final Map<String, String> keptFlags = new HashMap<>();

    private String replacementTraps = Logic.FALSE;
    private @Nullable String illTyped;

    private IrClaim(Rule rule, Typings typings, List<Type> typing) {
        this.rule = rule;
        this.typings = typings;
        this.types = typing.iterator();
        this.query = new Query(widest(rule.patterns().getFirst(), typing.iterator()));
        this.operations = new Operations(query);
        this.expressions = new Expressions(query, this);
    }

    static List<Query> about(Rule rule, Typings typings) {
        return typings.of(rule).stream()
                .map(typing -> new IrClaim(rule, typings, typing).state())
                .toList();
    }

    /// Only variables and conversions count, since a condition is an `i32` at every width.
    private static int widest(Term term, Iterator<Type> types) {
        int width = types.next().bits();
        if (!(term instanceof Term.Operation operation)) return term instanceof Term.Variable ? width : 0;
        if (!Typings.opOf(operation).isConversion()) width = 0;
        for (Term operand : operation.operands()) width = Math.max(width, widest(operand, types));
        return width;
    }

    private Query state() {
        Datum before = match(rule.patterns().getFirst(), false);
        variableTypes.put(Term.ROOT_TYPE, before.type());
        variables.forEach((name, datum) -> show(name + " =", datum, Logic.TRUE));
        rule.guards().forEach(guard -> query.assume(expressions.truth(guard)));
        Datum after = make(rule.replacements().getFirst());
        if (illTyped == null && after.type() != before.type()) {
            illTyped = "it puts a value of type " + after.type() + " in place of one of type " + before.type();
        }
        if (illTyped != null) {
            query.show(Logic.TRUE, "the replacement is ill-typed: " + illTyped);
            return query;
        }
        show("the pattern gives", before, Logic.TRUE);
        show("the replacement gives", after, Logic.not(replacementTraps));
        query.show(replacementTraps, "the replacement may trap");
        String agrees = Logic.and(Logic.not(after.poison()), Logic.equal(before.term(), after.term()));
        query.claim(Logic.and(Logic.not(replacementTraps), Logic.or(before.poison(), agrees)));
        return query;
    }

    /// @param isReusable whether the replacement or a guard can reach this term through a label
    private Datum match(Term pattern, boolean isReusable) {
        Type type = types.next();
        return switch (pattern) {
            case Term.Whole(long value) -> constant(type, Bits.of(value, type.bits()));
            case Term.Real real -> real(type, real.value());
            case Term.Variable variable when variables.containsKey(variable.name()) -> variable(variable.name());
            case Term.Variable variable -> {
                String poison = variable.isConstant() ? Logic.FALSE : query.unknownTruth();
                Datum any = operations.fromBits(type, query.unknownBits(type.bits()), poison);
                yield bind(variable.isWildcard() ? null : variable.name(), any);
            }
            case Term.Operation operation -> matchOperation(operation, type, isReusable || operation.label() != null);
            case Term.Call _, Term.Computed _ -> throw new IllegalArgumentException("not a pattern: " + pattern);
        };
    }

    private Datum matchOperation(Term.Operation pattern, Type type, boolean isReusable) {
        Op op = Typings.opOf(pattern);
        List<Datum> operands =
                pattern.operands().stream().map(each -> match(each, isReusable)).toList();
        String flag = Logic.of(!pattern.flags().isEmpty());
        for (String name : List.of("nsw", "exact")) {
            boolean isWatched = pattern.keptFlags().contains(name);
            // A flag that is not mentioned may be set. That only helps, unless the operation is used again.
            boolean isFree = pattern.flags().isEmpty() && (isWatched || isReusable);
            boolean isAllowed = typings.problemWith(op, type, typesOf(operands), List.of(name)) == null;
            if (isFree && isAllowed) {
                flag = query.unknownTruth();
                query.show(flag, "the matched '" + op.mnemonic() + "' is " + name);
            }
            if (isWatched) keptFlags.merge(name, isAllowed ? flag : Logic.FALSE, (a, b) -> Logic.and(a, b));
        }
        query.assume(Logic.not(Operations.mayTrap(op, operands)));
        if (op == Op.SELECT) query.suggestCases(operands.getFirst().bits().is(0));
        else suggestCases(op, pattern.operands().getLast(), operands.getLast().bits());
        return bind(pattern.label(), operations.apply(op, type, flag, operands));
    }

    /// A shift by a known count is mere wiring, and so is a product or a quotient with a known power of two.
    private void suggestCases(Op op, Term pattern, Bits right) {
        if (pattern instanceof Term.Whole) return;
        int width = right.width();
        switch (op) {
            case SHL, LSHR, ASHR, ROTL, ROTR -> {
                int counts = Math.max(width, Integer.SIZE);
                query.suggestCases(right.signed(Integer.numberOfTrailingZeros(counts)), LongStream.range(0, counts));
            }
            case MUL, SDIV, UDIV, SREM, UREM ->
                query.suggestCases(
                        right,
                        width == Byte.SIZE
                                ? LongStream.range(0, 1 << width)
                                : LongStream.range(0, width).map(n -> 1L << n));
            default -> {}
        }
    }

    private Datum bind(@Nullable String name, Datum datum) {
        if (name == null) return datum;
        variableTypes.put(name, datum.type());
        Datum earlier = variables.putIfAbsent(name, datum);
        if (earlier != null) {
            query.assume(Logic.equal(earlier.term(), datum.term()));
            query.assume(Logic.equal(earlier.poison(), datum.poison()));
        }
        return datum;
    }

    private Datum make(Term term) {
        return switch (term) {
            case Term.Variable variable -> variable(variable.name());
            case Term.Real real -> real(type(real.type()), real.value());
            case Term.Computed computed -> {
                Type type = type(computed.type());
                yield constant(type, expressions.number(computed.expression()).signed(type.bits()));
            }
            case Term.Operation operation -> makeOperation(operation, type(operation.type()));
            case Term.Call _, Term.Whole _ -> throw new IllegalArgumentException("not a value: " + term);
        };
    }

    private Datum makeOperation(Term.Operation operation, Type type) {
        List<Datum> operands = operation.operands().stream().map(this::make).toList();
        Op op = Typings.opOf(operation);
        Type from = operands.getFirst().type();
        if (op == Op.SEXT || op == Op.ZEXT || op == Op.TRUNC) {
            if (from == type) return operands.getFirst();
            if (from.bits() > type.bits()) op = Op.TRUNC;
        }
        List<String> flags = Stream.concat(operation.flags().stream(), operation.keptFlags().stream())
                .toList();
        String problem = typings.problemWith(op, type, typesOf(operands), flags);
        if (problem != null) {
            if (illTyped == null) illTyped = problem;
            return constant(type, Bits.of(0, type.bits()));
        }
        String flag = Logic.of(!operation.flags().isEmpty());
        for (String name : operation.keptFlags()) flag = Logic.or(flag, requireNonNull(keptFlags.get(name)));
        replacementTraps = Logic.or(replacementTraps, Operations.mayTrap(op, operands));
        return operations.apply(op, type, flag, operands);
    }

    private Datum constant(Type type, Bits bits) {
        return operations.fromBits(type, bits, Logic.FALSE);
    }

    private Datum real(Type type, double value) {
        Constant constant = type == Type.F32 ? Constant.f32((float) value) : Constant.f64(value);
        return constant(constant.type(), Bits.of(constant.low(), constant.type().bits()));
    }

    private Type type(@Nullable String name) {
        return requireNonNull(typings.resolve(requireNonNull(name), variableTypes));
    }

    private Datum variable(String name) {
        return requireNonNull(variables.get(name));
    }

    private static List<Type> typesOf(List<Datum> operands) {
        return operands.stream().map(Datum::type).toList();
    }

    private void show(String subject, Datum datum, String condition) {
        Type type = datum.type();
        String start = subject + " " + type + " ";
        String isValue = Logic.and(condition, Logic.not(datum.poison()));
        query.show(Logic.and(condition, datum.poison()), start + "poison");
        if (!type.isFloat()) {
            query.show(isValue, datum.bits(), value -> start + value);
            return;
        }
        String isNaN = Logic.call("fp.isNaN", datum.term());
        Bits bits = datum.bits().apply("fp.to_ieee_bv");
        query.show(Logic.and(isValue, isNaN), start + "nan");
        query.show(
                Logic.and(isValue, Logic.not(isNaN)),
                bits,
                value -> start + Constant.ofBits(type, value, 0).toDouble());
    }

    @Override
    public Bits constant(String name) {
        Bits bits = operations.toBits(variable(name));
        return variable(name).type() == Type.F32 ? bits.unsigned(Long.SIZE) : bits;
    }

    @Override
    public int width(String name) {
        return variable(name).type().bits();
    }

    @Override
    public Bits number(String primitive, String name) {
        return answers.computeIfAbsent(primitive + " " + name, _ -> knownBits(primitive, variable(name)));
    }

    private Bits knownBits(String primitive, Datum datum) {
        boolean isTracked = datum.type().isInteger();
        Bits value = datum.bits();
        if (primitive.equals("sign-bits")) {
            if (!isTracked) return Bits.of(1, Byte.SIZE);
            Bits count = query.unknownBits(Byte.SIZE);
            query.assume(Logic.and(count.test("bvuge", 1), count.test("bvule", value.width())));
            Bits copies = count.apply("bvsub", 1).unsigned(value.width());
            query.assume(Logic.or(
                    datum.poison(),
                    value.apply("bvshl", copies).apply("bvashr", copies).is(value)));
            return count;
        }
        boolean isCertain = primitive.equals("known-ones");
        if (!isTracked) return Bits.of(isCertain ? 0 : -1, 1);
        Bits ones = query.unknownBits(value.width());
        query.assume(Logic.or(datum.poison(), value.apply("bvand", ones).is(isCertain ? ones : value)));
        return ones;
    }

    @Override
    public String truth(String primitive, List<String> names) {
        Datum datum = variable(names.getFirst());
        if (primitive.equals("is-integer")) return Logic.of(datum.type().isInteger());
        if (!datum.type().isFloat()) return Logic.FALSE;
        // These questions are false of a value that is not a constant, which a plain variable may or may not be.
        String isConstant = names.getFirst().startsWith("#") ? Logic.TRUE : query.unknownTruth();
        return Logic.and(
                isConstant,
                switch (primitive) {
                    case "has-exact-reciprocal" -> operations.hasExactReciprocal(datum);
                    case "fits-f32" -> Operations.fitsF32(datum);
                    case "is-nan" -> Logic.call("fp.isNaN", datum.term());
                    default -> throw new IllegalArgumentException("no primitive '" + primitive + "'");
                });
    }
}
