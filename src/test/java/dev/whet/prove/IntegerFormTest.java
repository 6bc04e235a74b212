package dev.whet.prove;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/// A proof in the integer form counts only if that form allows all that the bit-vectors do. So on random terms, it must
/// allow the value that Z3 computes for the bits.
class IntegerFormTest {
    private static final String[] FUNCTIONS =
            "bvadd bvsub bvmul bvsdiv bvudiv bvsrem bvurem bvshl bvlshr bvashr bvand bvor bvxor".split(" ");
    private static final String[] SHIFTS = {"bvshl", "bvlshr", "bvashr"};
    private static final String[] RELATIONS = "= distinct bvslt bvsle bvsgt bvsge bvult bvule bvugt bvuge".split(" ");
    private static final long[] EDGES = {
        0, 0, 1, -1, 2, 3, 5, 7, 8, 31, 63, 64, 127, -128, Long.MIN_VALUE, Long.MAX_VALUE
    };
    private static final int TERMS = 400;
    private static final int STEPS = 1_000_000;

    private final Session session = new Session(new BundledZ3());
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void itAllowsTheTrueValueOfEachTerm() throws IOException {
        for (int i = 0; i < TERMS; i++) {
            int width = Byte.SIZE << random.nextInt(4);
            var query = new Query(width);
            List<Bits> values = new ArrayList<>();
            for (int step = 0; step < 2; step++) values.add(pinned(query, width));
            for (int step = 0; step < 3; step++) values.add(query.name(combine(values, query)));
            for (Bits value : values) query.assume(value.is(valueOf(value, query)));
            String original = query.instance(Logic.TRUE);
            assertEquals(Answer.SAT, session.check(new IntegerForm(original).script(), "smt", STEPS), original);
        }
    }

    @Test
    void aSharedTermIsNotWrittenOutEachTime() throws IOException {
        var query = new Query(Long.SIZE);
        Bits value = query.unknownBits(Long.SIZE);
        query.assume(value.is(1));
        for (int i = 0; i < 60; i++) value = query.name(value.apply("bvadd", value));
        query.claim(value.is(1L << 60));
        assertEquals(
                Answer.UNSAT,
                IntegerSearch.run(session, query.mistake(Logic.TRUE), STEPS).answer());
    }

    /// An unknown with one value, which the translation cannot fold.
    private Bits pinned(Query query, int width) {
        Bits unknown = query.unknownBits(width);
        query.assume(unknown.is(sample()));
        return unknown;
    }

    private long sample() {
        return random.nextInt(4) == 0 ? random.nextLong() : EDGES[random.nextInt(EDGES.length)];
    }

    private Bits combine(List<Bits> values, Query query) {
        Bits left = values.get(random.nextInt(values.size()));
        int width = left.width();
        Bits right = random.nextInt(4) == 0 ? Bits.of(sample(), width) : values.get(random.nextInt(values.size()));
        int cut = random.nextInt(1, width);
        return switch (random.nextInt(12)) {
            case 0 -> left.apply(random.nextBoolean() ? "bvneg" : "bvnot");
            case 1 -> left.slice(cut, width - cut).signed(width);
            case 2 -> left.slice(0, cut).unsigned(width);
            case 3 -> left.slice(0, cut).above(right.slice(cut, width - cut));
            case 4, 5 -> Bits.choose(left.test(pick(RELATIONS), right), left, left.apply("bvnot"));
            case 6, 7 -> left.apply(pick(SHIFTS), pinned(query, width).asShiftCount());
            default -> left.apply(pick(FUNCTIONS), right);
        };
    }

    private String pick(String[] options) {
        return options[random.nextInt(options.length)];
    }

    private long valueOf(Bits value, Query query) throws IOException {
        String question = "(get-value (" + value.term() + "))";
        String answer = session.run(query.instance(Logic.TRUE), Tactic.ALGEBRA.text, 0, question);
        return Long.parseUnsignedLong(
                Sexp.parse(answer).getLast().part(0).wordAt(1).substring(2), 16);
    }
}
