package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.source.Warning;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Decodes character constants and string literals (C17 6.4.4.4 and 6.4.5).
///
/// Plain literals keep the source's bytes. Wide ones read it as UTF-8, and hold UTF-16 or UTF-32.
public final class Strings {
    private final Checker checker;

    Strings(Checker checker) {
        this.checker = checker;
    }

    public Expr character(Token token) {
        BasicType unit = unitType(prefixOf(token));
        var decoder = new Decoder(unit);
        decoder.append(token);
        int position = token.position();
        if (decoder.count == 0) return checker.error(position, "a character constant cannot be empty");
        if (decoder.count > 1 && unit == BasicType.UNSIGNED_CHAR)
            return checker.error(position, "%s needs more than one byte", token);
        if (decoder.count > 1) checker.warn(Warning.MULTICHAR, position, "%s holds more than one character", token);
        long last = unit.wrap(decoder.units[decoder.count - 1]);
        if (unit != checker.plainChar) return new Expr.IntegerConstant(last, unit, position);
        if (decoder.count == 1) return new Expr.IntegerConstant(last, BasicType.INT, position);
        int packed = 0;
        for (int i = 0; i < decoder.count; i++) packed = (packed << 8) | (decoder.units[i] & 0xFF);
        return new Expr.IntegerConstant(packed, BasicType.INT, position);
    }

    /// The array that adjacent string literals make together.
    public Expr literal(List<Token> pieces) {
        String prefix = "";
        for (Token piece : pieces) {
            String own = prefixOf(piece);
            if (prefix.isEmpty()) prefix = own;
            if (!own.isEmpty() && !own.equals(prefix)) {
                return checker.error(piece.position(), "strings with prefixes '%s' and '%s' cannot join", prefix, own);
            }
        }
        BasicType unit = unitType(prefix);
        int position = pieces.getFirst().position();
        return Identifiers.reference(array(decode(pieces, unit), unit, position), position);
    }

    /// The text of literals that are for the compiler's own use, such as a section's name.
    public String text(List<Token> pieces) {
        byte[] bytes = decode(pieces, checker.plainChar);
        return new String(bytes, 0, bytes.length - 1, StandardCharsets.UTF_8);
    }

    /// The array that `__func__` designates in the function called `name`.
    Variable name(String name, int position) {
        return array(
                (name + '\0').getBytes(StandardCharsets.UTF_8), checker.plainChar.qualified(CType.CONST), position);
    }

    /// The bytes of a string literal, terminator included, or null if `expression` is not one.
    static byte @Nullable [] bytesOf(Expr expression) {
        if (!(expression instanceof Expr.VariableRef reference)) return null;
        Variable variable = reference.variable();
        if (variable.storage() != Variable.Storage.STRING_LITERAL) return null;
        Initializer contents = requireNonNull(variable.initializer());
        return ((Initializer.Bytes) contents.entries().getFirst()).data();
    }

    private Variable array(byte[] bytes, CType unit, int position) {
        var type = new ArrayType(unit, bytes.length / unit.size());
        Variable array = checker.newStatic("string", type, Variable.Storage.STRING_LITERAL, position);
        array.setInitializer(new Initializer(List.of(new Initializer.Bytes(0, bytes)), bytes.length, false));
        return array;
    }

    private byte[] decode(List<Token> pieces, BasicType unit) {
        var decoder = new Decoder(unit);
        for (Token piece : pieces) decoder.append(piece);
        return decoder.terminatedBytes();
    }

    private static String prefixOf(Token token) {
        String spelling = token.spelling();
        return spelling.substring(0, spelling.indexOf(token.is(TokenKind.STRING) ? '"' : '\''));
    }

    private BasicType unitType(String prefix) {
        return switch (prefix) {
            case "u8" -> checker.names.dialect().isC23() ? BasicType.UNSIGNED_CHAR : BasicType.CHAR;
            case "L" -> BasicType.INT;
            case "u" -> BasicType.UNSIGNED_SHORT;
            case "U" -> BasicType.UNSIGNED_INT;
            default -> checker.plainChar;
        };
    }

    /// Collects the code units of literals.
    private final class Decoder {
        private final int width;
        private int[] units = new int[32];
        private int count;
        private String text = "";
        private int next;
        private int position;

        Decoder(BasicType unit) {
            width = (int) unit.size();
        }

        void append(Token token) {
            text = width == 1 ? token.spelling() : token.toString();
            position = token.position();
            next = prefixOf(token).length() + 1;
            while (next < text.length() - 1) {
                int character = take();
                if (character == '\\') escape();
                else addSourceCharacter(character);
            }
        }

        private int take() {
            int character = text.codePointAt(next);
            next += Character.charCount(character);
            return character;
        }

        private void addSourceCharacter(int character) {
            if (width == 1) add(character);
            else addCodePoint(character);
        }

        private void escape() {
            int character = take();
            switch (character) {
                case 'a' -> add(7);
                case 'b' -> add('\b');
                case 'e', 'E' -> add(27);
                case 'f' -> add('\f');
                case 'n' -> add('\n');
                case 'r' -> add('\r');
                case 't' -> add('\t');
                case 'v' -> add(11);
                case '\\', '\'', '"', '?' -> add(character);
                case 'x' -> addNumeric(digits(16, Integer.MAX_VALUE));
                case 'u' -> universalCharacter(4);
                case 'U' -> universalCharacter(8);
                case '0', '1', '2', '3', '4', '5', '6', '7' -> {
                    next--;
                    addNumeric(digits(8, 3));
                }
                default -> {
                    checker.warn(position, "'\\%s' is not an escape sequence", Character.toString(character));
                    addSourceCharacter(character);
                }
            }
        }

        /// Reads up to `limit` digits. Returns their low 32 bits, with bit 32 set on overflow; or -1 for no digits.
        private long digits(int radix, int limit) {
            int start = next;
            long value = 0;
            while (next - start < limit && text.charAt(next) < 0x80 && Character.digit(text.charAt(next), radix) >= 0) {
                value = value * radix + Character.digit(text.charAt(next++), radix);
                if (value >>> 32 != 0) value = (value & 0xFFFF_FFFFL) | (1L << 32);
            }
            return next == start ? -1 : value;
        }

        private void addNumeric(long value) {
            if (value < 0) checker.error(position, "'\\x' needs a hexadecimal digit after it");
            else if (value >>> (8 * width) != 0) checker.warn(position, "an escape sequence is out of range");
            add((int) value);
        }

        private void universalCharacter(int length) {
            int start = next;
            long value = digits(16, length);
            // C17 6.4.3p2: no surrogates, and nothing that the basic character set can spell.
            boolean basic = value < 0xA0 && value != '$' && value != '@' && value != '`';
            boolean surrogate = value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE;
            if (next - start < length || basic || surrogate || value > Character.MAX_CODE_POINT) {
                checker.error(position, "'%s' is not a universal character name", text.substring(start - 2, next));
                add('?');
            } else {
                addCodePoint((int) value);
            }
        }

        private void addCodePoint(int codePoint) {
            if (width == 4) {
                add(codePoint);
            } else if (width == 2) {
                for (char unit : Character.toChars(codePoint)) add(unit);
            } else {
                for (byte unit : Character.toString(codePoint).getBytes(StandardCharsets.UTF_8)) add(unit);
            }
        }

        private void add(int unit) {
            if (count == units.length) units = Arrays.copyOf(units, 2 * count);
            units[count++] = unit;
        }

        byte[] terminatedBytes() {
            byte[] bytes = new byte[(count + 1) * width];
            for (int i = 0; i < count; i++) {
                for (int j = 0; j < width; j++) bytes[i * width + j] = (byte) (units[i] >> (8 * j));
            }
            return bytes;
        }
    }
}
