package dev.whet.prove;

import static java.util.Objects.requireNonNull;

import dev.whet.rules.Arithmetic;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// The state of an x86-64 processor in SMT-LIB, and what the instructions of peephole rules do to it.
///
/// Whet keeps one value in a register or spill slot and treats the bits above it as junk, except that an instruction
/// other than a copy, which may vanish, clears the upper half of a register when it writes 32 bits.
final class Processor {
    /// Registers and spill slots are numbered together.
    static final int PLACE_BITS = 5;

    sealed interface Operand {}

    record Place(Bits number, boolean isRegister) implements Operand {}

    /// An index would behave as the base does, so there is none.
    record Memory(Bits base, Bits displacement) implements Operand {}

    record Immediate(Bits value) implements Operand {}

    private enum Status {
        ZERO,
        SIGN,
        PARITY,
        CARRY,
        OVERFLOW
    }

    private static final String PLACES = Logic.call("Array", Bits.sort(PLACE_BITS), Bits.sort(Long.SIZE));
    private static final String BYTES = Logic.call("Array", Bits.sort(Long.SIZE), Bits.sort(Byte.SIZE));
    private static final Set<String> MOVES = Set.of("copy", "mov", "movzb", "movzw", "movsb", "movsw", "movsl", "lea");

    private final Query query;
    private final Map<Status, String> flags = new EnumMap<>(Status.class);
    private String places;
    private String memory;
    /// For each place, a mask of the bits that are not junk.
    private String meaningful =
            Logic.call(Logic.call("as const", PLACES), Bits.of(-1, Long.SIZE).term());

    /// A processor in any state.
    Processor(Query query) {
        this.query = query;
        query.require(Tactic.ALGEBRA);
        places = query.unknown(PLACES);
        memory = query.unknown(BYTES);
        for (Status status : Status.values()) flags.put(status, query.unknownTruth());
    }

    Processor(Processor original) {
        query = original.query;
        places = original.places;
        memory = original.memory;
        flags.putAll(original.flags);
    }

    static boolean writesFlags(String form) {
        return !MOVES.contains(form);
    }

    Bits read(Operand operand, int width) {
        return switch (operand) {
            case Immediate immediate -> immediate.value().signed(width);
            case Place place -> contents(place.number()).signed(width);
            case Memory at ->
                IntStream.range(0, width / Byte.SIZE)
                        .mapToObj(i -> byteAt(address(at).apply("bvadd", i)))
                        .reduce((low, high) -> high.above(low))
                        .orElseThrow();
        };
    }

    void execute(String form, int width, List<Operand> operands) {
        Operand target = operands.getFirst();
        Bits left = query.name(read(target, width));
        Bits right = query.name(read(operands.getLast(), width));
        Bits result = switch (form) {
            case "copy", "mov" -> right;
            case "movzb" -> right.signed(Byte.SIZE).unsigned(width);
            case "movzw" -> right.signed(Short.SIZE).unsigned(width);
            case "movsb" -> right.signed(Byte.SIZE).signed(width);
            case "movsw" -> right.signed(Short.SIZE).signed(width);
            case "movsl" -> right.signed(Integer.SIZE).signed(width);
            case "lea" -> {
                Bits scaled = read(operands.get(2), width).apply("bvmul", read(operands.get(3), width));
                yield read(operands.get(1), width).apply("bvadd", scaled).apply("bvadd", right);
            }
            case "clear" -> setFlags(Bits.of(0, width), Logic.FALSE, Logic.FALSE);
            case "and", "or", "xor" -> setFlags(left.apply("bv" + form, right), Logic.FALSE, Logic.FALSE);
            case "test" -> setFlags(left.apply("bvand", right), Logic.FALSE, Logic.FALSE);
            case "add" -> {
                Bits sum = left.apply("bvadd", right);
                yield setFlags(sum, sum.test("bvult", left), left.overflows("bvadd", right));
            }
            case "sub", "cmp" -> subtract(left, right);
            case "neg" -> subtract(Bits.of(0, width), left);
            case "shl", "shr", "sar" -> shift(form, left, right.asShiftCount());
            default -> throw new IllegalArgumentException("'" + form + "' has no translation");
        };
        if (!form.equals("cmp") && !form.equals("test")) write(target, query.name(result), !form.equals("copy"));
    }

    /// Whether `other` has all that is meaningful of this one's place.
    String agreesAt(Bits place, Processor other) {
        Bits mask = new Bits(Logic.call("select", meaningful, place.term()), Long.SIZE);
        return contents(place)
                .apply("bvxor", other.contents(place))
                .apply("bvand", mask)
                .is(0);
    }

    String agreesOnFlags(Processor other) {
        return Logic.and(flags.entrySet().stream()
                .map(flag -> Logic.equal(flag.getValue(), requireNonNull(other.flags.get(flag.getKey()))))
                .toArray(String[]::new));
    }

    Bits contents(Bits place) {
        return new Bits(Logic.call("select", places, place.term()), Long.SIZE);
    }

    Bits byteAt(Bits address) {
        return new Bits(Logic.call("select", memory, address.term()), Byte.SIZE);
    }

    private Bits address(Memory at) {
        return contents(at.base()).apply("bvadd", at.displacement());
    }

    private void write(Operand target, Bits value, boolean clearsUpperHalf) {
        if (target instanceof Memory at) {
            for (int i = 0; i < value.width() / Byte.SIZE; i++) {
                memory = store(BYTES, memory, address(at).apply("bvadd", i), value.slice(i * Byte.SIZE, Byte.SIZE));
            }
        } else if (target instanceof Place(Bits number, boolean isRegister)) {
            int width = value.width();
            boolean isWhole = width == Long.SIZE || (width == Integer.SIZE && isRegister && clearsUpperHalf);
            Bits all = isWhole
                    ? value.unsigned(Long.SIZE)
                    : query.unknownBits(Long.SIZE - width).above(value);
            places = store(PLACES, places, number, all);
            meaningful = store(PLACES, meaningful, number, Bits.of(isWhole ? -1 : Arithmetic.mask(width), Long.SIZE));
        }
    }

    private String store(String sort, String array, Bits index, Bits value) {
        return query.name(sort, Logic.call("store", array, index.term(), value.term()));
    }

    private Bits subtract(Bits left, Bits right) {
        return setFlags(left.apply("bvsub", right), left.test("bvult", right), left.overflows("bvsub", right));
    }

    /// A count of zero leaves the flags alone, and only a count of one defines overflow.
    private Bits shift(String form, Bits value, Bits count) {
        String function = switch (form) {
            case "shl" -> "bvshl";
            case "shr" -> "bvlshr";
            default -> "bvashr";
        };
        Bits result = value.apply(function, count);
        Bits allButLast = value.apply(function, count.apply("bvsub", 1));
        String carry = form.equals("shl") ? allButLast.isNegative() : allButLast.hasBit(0);
        String changesSign = value.apply("bvxor", result).isNegative();
        Map<Status, String> before = new EnumMap<>(flags);
        setFlags(result, carry, Logic.choose(count.is(1), changesSign, query.unknownTruth()));
        before.forEach((status, old) -> flags.merge(status, old, (now, _) -> Logic.choose(count.is(0), old, now)));
        return result;
    }

    private Bits setFlags(Bits result, String carry, String overflow) {
        Bits named = query.name(result);
        flags.put(Status.ZERO, named.is(0));
        flags.put(Status.SIGN, named.isNegative());
        flags.put(Status.PARITY, Logic.not(named.signed(Byte.SIZE).bitCount().hasBit(0)));
        flags.put(Status.CARRY, carry);
        flags.put(Status.OVERFLOW, overflow);
        return named;
    }
}
