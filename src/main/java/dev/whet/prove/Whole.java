package dev.whet.prove;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/// An SMT-LIB integer term, and bounds on its value.
record Whole(String term, BigInteger least, BigInteger most) {
    static Whole of(BigInteger value) {
        return new Whole(numeral(value), value, value);
    }

    static Whole of(long value) {
        return of(BigInteger.valueOf(value));
    }

    static BigInteger twoTo(int exponent) {
        return BigInteger.ONE.shiftLeft(exponent);
    }

    static Whole choose(String condition, Whole ifTrue, Whole ifFalse) {
        return new Whole(
                Logic.choose(condition, ifTrue.term, ifFalse.term),
                ifTrue.least.min(ifFalse.least),
                ifTrue.most.max(ifFalse.most));
    }

    boolean isKnown() {
        return least.equals(most);
    }

    Whole plus(Whole other) {
        return combine("+", other, least.add(other.least), most.add(other.most));
    }

    Whole minus(Whole other) {
        return combine("-", other, least.subtract(other.most), most.subtract(other.least));
    }

    Whole times(Whole other) {
        List<BigInteger> corners = Stream.of(
                        least.multiply(other.least),
                        least.multiply(other.most),
                        most.multiply(other.least),
                        most.multiply(other.most))
                .sorted()
                .toList();
        return combine("*", other, corners.getFirst(), corners.getLast());
    }

    /// A bound on the absolute value.
    BigInteger magnitude() {
        return least.abs().max(most.abs());
    }

    String test(String relation, Whole other) {
        return Logic.call(relation, term, other.term);
    }

    String test(String relation, long other) {
        return test(relation, of(other));
    }

    private Whole combine(String operator, Whole other, BigInteger low, BigInteger high) {
        return low.equals(high) ? of(low) : new Whole(test(operator, other), low, high);
    }

    private static String numeral(BigInteger value) {
        return value.signum() < 0 ? Logic.call("-", value.negate().toString()) : value.toString();
    }
}
