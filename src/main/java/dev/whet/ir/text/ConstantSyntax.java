package dev.whet.ir.text;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Evaluator;
import dev.whet.ir.eval.FloatLiterals;
import dev.whet.ir.eval.Lanes;
import dev.whet.ir.eval.WideIntegers;
import dev.whet.ir.text.Scanner.Kind;
import dev.whet.source.CompileException;
import java.math.BigInteger;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Constants and addresses: `-5`, `null`, `1.5e-3`, `inf`, `nan`, `bits(0x7ff4...)`, `<1, 2>`, `@table+8` and
/// `label(@run, 2)`. A constant starts with its type wherever its place does not imply that type.
final class ConstantSyntax {
    private ConstantSyntax() {}

    static String print(Constant constant, @Nullable Type implied) {
        return constant.type() == implied ? print(constant) : constant.type() + " " + print(constant);
    }

    private static String print(Constant constant) {
        Type type = constant.type();
        if (type.isFloat()) return printFloat(constant);
        if (type == Type.PTR && constant.isZero()) return "null";
        if (!type.isVector()) {
            return type == Type.I128 ? WideIntegers.signed(constant).toString() : Long.toString(constant.low());
        }
        StringJoiner lanes = new StringJoiner(", ", "<", ">");
        for (int i = 0; i < type.half().lanes(); i++) lanes.add(print(Lanes.get(constant, i)));
        return lanes.toString();
    }

    private static String printFloat(Constant constant) {
        Type type = constant.type();
        if (FloatLiterals.isFinite(constant)) {
            String decimal = FloatLiterals.format(constant);
            // Some f80 numbers have a second encoding, which reading never makes.
            if (type != Type.F80 || FloatLiterals.parse(type, decimal).equals(constant)) return decimal;
        }
        if (constant.equals(FloatLiterals.infinity(type))) return "inf";
        if (constant.equals(negate(FloatLiterals.infinity(type)))) return "-inf";
        if (constant.equals(FloatLiterals.nan(type))) return "nan";
        if (constant.equals(negate(FloatLiterals.nan(type)))) return "-nan";
        return "bits(0x" + WideIntegers.unsigned(constant).toString(16) + ")";
    }

    static String print(Address address) {
        String symbol = address.symbol() instanceof Label label
                ? "label(" + Spelling.symbol(label.function()) + ", " + label.index() + ")"
                : Spelling.symbol(address.symbol());
        return symbol + Spelling.offset(address.offset());
    }

    static Constant parse(Scanner in, @Nullable Type implied) {
        Type written = SignatureSyntax.acceptType(in);
        if (written != null) return parseAs(in, written);
        if (implied != null) return parseAs(in, implied);
        if (in.at("null")) return parseAs(in, Type.PTR);
        if (!in.at(Kind.NUMBER) && !in.at("-")) throw in.expected("an operand");
        throw in.error("this constant needs its type before it, as in 'i32 1'");
    }

    private static Constant parseAs(Scanner in, Type type) {
        if (type.isVector()) return parseVector(in, type);
        if (type == Type.PTR && in.accept("null")) return Constant.zero(type);
        if (!type.isFloat()) return parseBits(in, type);
        if (in.accept("bits")) {
            in.expect("(");
            Constant constant = parseBits(in, type);
            in.expect(")");
            return constant;
        }
        return in.accept("-") ? negate(parseMagnitude(in, type)) : parseMagnitude(in, type);
    }

    /// Both the signed and the unsigned reading of the bits are accepted.
    private static Constant parseBits(Scanner in, Type type) {
        int position = in.position();
        if (!in.at(Kind.NUMBER) && !in.at("-")) throw in.expected("an operand of type " + type);
        BigInteger value = in.takeInteger();
        if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > type.bits()) {
            throw new CompileException(position, value + " does not fit in " + type);
        }
        return WideIntegers.wrap(type, value);
    }

    private static Constant parseMagnitude(Scanner in, Type type) {
        if (in.accept("inf")) return FloatLiterals.infinity(type);
        if (in.accept("nan")) return FloatLiterals.nan(type);
        try {
            Constant constant = FloatLiterals.parse(type, in.text());
            in.advance();
            return constant;
        } catch (NumberFormatException _) {
            throw in.expected("an operand of type " + type);
        }
    }

    private static Constant parseVector(Scanner in, Type type) {
        Constant vector = Constant.zero(type);
        for (int i = 0; i < type.half().lanes(); i++) {
            in.expect(i == 0 ? "<" : ",");
            vector = Lanes.with(vector, i, parseAs(in, type.lane()));
        }
        in.expect(">");
        return vector;
    }

    private static Constant negate(Constant number) {
        return requireNonNull(Evaluator.evaluate(Op.FNEG, number.type(), 0, Module.Rounding.NEAREST, number));
    }

    static boolean atAddress(Scanner in) {
        return in.at(Kind.SYMBOL) || in.at("label");
    }

    static Address parseAddress(Scanner in, Module module) {
        Symbol symbol = in.accept("label") ? parseLabel(in, module) : parseSymbol(in, module);
        return new Address(symbol, in.takeOffset(Long.SIZE));
    }

    static Label parseLabel(Scanner in, Module module) {
        in.expect("(");
        Function function = parseFunction(in, module);
        in.expect(",");
        int position = in.position();
        int index = in.takeCount();
        if (index >= function.labels().size()) {
            throw new CompileException(
                    position, function + " has only labels(" + function.labels().size() + ")");
        }
        in.expect(")");
        return function.labels().get(index);
    }

    static Function parseFunction(Scanner in, Module module) {
        int position = in.position();
        Symbol symbol = parseSymbol(in, module);
        if (symbol instanceof Function function) return function;
        throw new CompileException(position, symbol + " is not a function");
    }

    private static Symbol parseSymbol(Scanner in, Module module) {
        int position = in.position();
        String name = parseSymbolName(in);
        Symbol symbol = module.find(name);
        if (symbol == null) throw new CompileException(position, "@" + name + " is not declared");
        return symbol;
    }

    static String parseSymbolName(Scanner in) {
        in.require(Kind.SYMBOL, "a symbol such as @name");
        String quoted = in.quotedText();
        String text = in.take();
        return quoted == null ? text.substring(1) : quoted;
    }
}
