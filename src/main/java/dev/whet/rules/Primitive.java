package dev.whet.rules;

import java.util.Collections;
import java.util.List;

/// A function that guards and computed constants may call. The set is closed, so that every rule can be proved: these
/// below, and a few of the vocabulary's that ask about matched values.
///
/// @param java the Java operator, or else the method of [Arithmetic] or of the [Rewriter], that computes it
public record Primitive(String name, String java, Sort result, List<Sort> parameters) {
    /// What an expression stands for.
    public enum Sort {
        /// A 64-bit two's complement integer, which wraps.
        NUMBER("a number"),
        TRUTH("a condition"),
        /// Something that the pattern matched.
        VALUE("a variable of the pattern");

        final String description;

        Sort(String description) {
            this.description = description;
        }
    }

    static final List<Primitive> COMMON = List.of(
            number("+", "+", 2),
            number("-", "-", 2),
            number("*", "*", 2),
            number("&", "&", 2),
            number("|", "|", 2),
            number("^", "^", 2),
            number("~", "~", 1),
            number("/", "Arithmetic.quotient", 2),
            number("%", "Arithmetic.remainder", 2),
            number("<<", "<<", 2),
            number(">>", ">>", 2),
            number(">>>", ">>>", 2),
            number("min", "Math.min", 2),
            number("max", "Math.max", 2),
            number("mask", "Arithmetic.mask", 1),
            number("wrap", "Arithmetic.wrap", 2),
            number("trailing-zeros", "Arithmetic.trailingZeros", 1),
            number("bit-length", "Arithmetic.bitLength", 1),
            number("bit-count", "Arithmetic.bitCount", 1),
            condition("=", "==", 2),
            condition("!=", "!=", 2),
            condition("<", "<", 2),
            condition("<=", "<=", 2),
            condition(">", ">", 2),
            condition(">=", ">=", 2),
            condition("u<", "Arithmetic.below", 2),
            condition("u<=", "Arithmetic.belowOrEqual", 2),
            condition("sum-fits", "Arithmetic.sumFits", 3),
            condition("difference-fits", "Arithmetic.differenceFits", 3),
            condition("product-fits", "Arithmetic.productFits", 3),
            of("&&", "&&", Sort.TRUTH, Sort.TRUTH, Sort.TRUTH),
            of("||", "||", Sort.TRUTH, Sort.TRUTH, Sort.TRUTH),
            of("!", "!", Sort.TRUTH, Sort.TRUTH),
            of("if", "Arithmetic.choose", Sort.NUMBER, Sort.TRUTH, Sort.NUMBER, Sort.NUMBER));

    public static Primitive of(String name, String java, Sort result, Sort... parameters) {
        return new Primitive(name, java, result, List.of(parameters));
    }

    private static Primitive number(String name, String java, int arity) {
        return new Primitive(name, java, Sort.NUMBER, Collections.nCopies(arity, Sort.NUMBER));
    }

    private static Primitive condition(String name, String java, int arity) {
        return new Primitive(name, java, Sort.TRUTH, Collections.nCopies(arity, Sort.NUMBER));
    }
}
