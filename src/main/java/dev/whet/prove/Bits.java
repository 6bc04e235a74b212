package dev.whet.prove;

import java.math.BigInteger;

/// An SMT-LIB bit-vector term.
record Bits(String term, int width) {
    /// The low `width` bits of a number.
    static Bits of(long value, int width) {
        return new Bits("(_ bv" + BigInteger.valueOf(value).mod(BigInteger.TWO.pow(width)) + " " + width + ")", width);
    }

    static Bits choose(String condition, Bits ifTrue, Bits ifFalse) {
        return new Bits(Logic.choose(condition, ifTrue.term, ifFalse.term), ifTrue.width);
    }

    static String sort(int width) {
        return "(_ BitVec " + width + ")";
    }

    Bits apply(String function) {
        return new Bits(Logic.call(function, term), width);
    }

    Bits apply(String function, Bits right) {
        return new Bits(test(function, right), width);
    }

    Bits apply(String function, long right) {
        return apply(function, of(right, width));
    }

    String test(String relation, Bits right) {
        return Logic.call(relation, term, right.term);
    }

    String test(String relation, long right) {
        return test(relation, of(right, width));
    }

    String is(Bits other) {
        return Logic.equal(term, other.term);
    }

    String is(long value) {
        return is(of(value, width));
    }

    Bits slice(int lowest, int count) {
        return new Bits(Logic.call("(_ extract " + (lowest + count - 1) + " " + lowest + ")", term), count);
    }

    String hasBit(int position) {
        return slice(position, 1).is(1);
    }

    String isNegative() {
        return hasBit(width - 1);
    }

    Bits above(Bits low) {
        return new Bits(test("concat", low), width + low.width);
    }

    /// Sign-extended or truncated.
    Bits signed(int newWidth) {
        return resize("sign_extend", newWidth);
    }

    /// Zero-extended or truncated.
    Bits unsigned(int newWidth) {
        return resize("zero_extend", newWidth);
    }

    /// Whether the signed result of `bvadd`, `bvsub` or `bvmul` is too large for this width.
    String overflows(String function, Bits right) {
        int exactWidth = function.equals("bvmul") ? 2 * width : width + 1;
        Bits exact = signed(exactWidth).apply(function, right.signed(exactWidth));
        return Logic.not(exact.is(exact.signed(width).signed(exactWidth)));
    }

    /// The count that a shift of this width takes from `count`.
    Bits asShiftCount() {
        return apply("bvand", Math.max(width, Integer.SIZE) - 1);
    }

    Bits trailingZeros() {
        Bits count = of(width, Byte.SIZE);
        for (int i = width - 1; i >= 0; i--) count = choose(hasBit(i), of(i, Byte.SIZE), count);
        return count;
    }

    Bits bitLength() {
        Bits length = of(0, Byte.SIZE);
        for (int i = 0; i < width; i++) length = choose(hasBit(i), of(i + 1L, Byte.SIZE), length);
        return length;
    }

    Bits bitCount() {
        Bits count = of(0, Byte.SIZE);
        for (int i = 0; i < width; i++) count = count.apply("bvadd", slice(i, 1).unsigned(Byte.SIZE));
        return count;
    }

    private Bits resize(String extension, int newWidth) {
        if (newWidth <= width) return newWidth == width ? this : slice(0, newWidth);
        return new Bits(Logic.call("(_ " + extension + " " + (newWidth - width) + ")", term), newWidth);
    }
}
