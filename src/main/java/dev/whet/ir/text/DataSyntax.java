package dev.whet.ir.text;

import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Global;
import dev.whet.ir.Global.Relocation;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Type;
import dev.whet.ir.text.Scanner.Kind;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The contents of a global: `{ i32 1, 2, 3, "text\0", @table+8, zero 12 }`. A constant with no type has the type of
/// the one before it.
final class DataSyntax {
    private static final long SIZE_LIMIT = 1L << 47;
    private static final int EXPLICIT_SIZE_LIMIT = 1 << 28;
    private static final int SHORTEST_ZERO_RUN = 16;
    private static final int LONGEST_STRING = 64;
    private static final int LINE_WIDTH = 100;

    private DataSyntax() {}

    static String print(Global global) {
        Items items = new Items(global);
        long at = 0;
        for (Relocation relocation : global.relocations()) {
            items.addRange(at, relocation.offset());
            items.all.add(print(relocation));
            at = relocation.end();
        }
        items.addRange(at, global.size());
        return layOut(items.all);
    }

    private static String print(Relocation relocation) {
        String target = ConstantSyntax.print(relocation.target());
        Label origin = relocation.origin();
        if (origin == null) return target;
        return "distance(" + Type.integer(relocation.size()) + ", " + ConstantSyntax.print(origin.address()) + ", "
                + target + ")";
    }

    /// Reads what follows `distance`: `(type, from, to)`.
    private static Relocation parseDistance(Scanner in, Module module, long offset) {
        in.expect("(");
        Type type = SignatureSyntax.acceptType(in);
        if (type == null || !type.isInteger() || type == Type.I128)
            throw in.expected("an integer type of up to 64 bits");
        in.expect(",");
        in.expect("label");
        Label origin = ConstantSyntax.parseLabel(in, module);
        in.expect(",");
        Address target = ConstantSyntax.parseAddress(in, module);
        in.expect(")");
        return new Relocation(offset, target, origin, type.bytes());
    }

    private static String layOut(List<String> items) {
        if (items.isEmpty()) return "{}";
        String joined = String.join(", ", items);
        if (joined.length() <= LINE_WIDTH) return "{ " + joined + " }";
        StringBuilder out = new StringBuilder("{");
        int width = LINE_WIDTH;
        for (String item : items) {
            boolean fits = width + item.length() < LINE_WIDTH;
            out.append(fits ? " " : "\n    ").append(item).append(',');
            width = (fits ? width : 0) + item.length() + 2;
        }
        return out.append("\n}").toString();
    }

    /// Chooses a readable form for bytes whose types are no longer known.
    private static final class Items {
        final List<String> all = new ArrayList<>();
        private final byte[] bytes;
        private final int wordSize;
        private @Nullable Type lastType;

        Items(Global global) {
            bytes = global.leadingBytes();
            // Arrays get 16-byte alignment whatever they hold, so that says nothing of their elements.
            wordSize = global.alignment() > Long.BYTES ? Integer.BYTES : Math.max(1, global.alignment());
        }

        void addRange(long from, long to) {
            long contentEnd = Math.min(to, Math.max(from, bytes.length));
            while (contentEnd > from && byteAt(contentEnd - 1) == 0) contentEnd--;
            long at = isText(from, contentEnd)
                    ? addText((int) from, (int) contentEnd, to)
                    : addWords(from, contentEnd, to);
            if (at < to) all.add("zero " + (to - at));
        }

        private boolean isText(long from, long to) {
            long printable = 0;
            for (long i = from; i < to; i++) {
                if (Spelling.isPrintable(byteAt(i)) || byteAt(i) == '\n' || byteAt(i) == '\t') printable++;
            }
            return to - from > (wordSize == 1 ? 0 : wordSize) && printable * 4 >= (to - from) * 3;
        }

        private long addText(int from, int contentEnd, long to) {
            int end = (int) Math.min(contentEnd + 1L, to);
            byte[] text = Arrays.copyOfRange(bytes, from, end);
            for (int i = 0; i < text.length; i += LONGEST_STRING) {
                all.add(Spelling.quote(text, i, Math.min(i + LONGEST_STRING, text.length)));
            }
            return end;
        }

        private long addWords(long from, long contentEnd, long to) {
            long at = from;
            while (at < contentEnd) {
                long zeros = 0;
                while (byteAt(at + zeros) == 0) zeros++;
                zeros -= zeros % wordSize;
                if (zeros >= SHORTEST_ZERO_RUN) {
                    all.add("zero " + zeros);
                    at += zeros;
                }
                at += addWord(at, (int) Long.highestOneBit(Math.min(wordSize, to - at)));
            }
            return at;
        }

        private int addWord(long at, int size) {
            long bits = 0;
            for (int i = size - 1; i >= 0; i--) bits = (bits << Byte.SIZE) | (byteAt(at + i) & 0xFF);
            all.add(ConstantSyntax.print(Constant.of(Type.integer(size), bits), lastType));
            lastType = Type.integer(size);
            return size;
        }

        private byte byteAt(long offset) {
            return offset < bytes.length ? bytes[(int) offset] : 0;
        }
    }

    static void parse(Scanner in, Module module, Global global) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<Relocation> relocations = new ArrayList<>();
        long zeros = 0;
        Type lastType = null;
        in.expect("{");
        in.skipNewline();
        while (!in.accept("}")) {
            if (in.accept("zero")) {
                zeros += in.takeLong(0, SIZE_LIMIT - zeros);
            } else {
                if (bytes.size() + zeros > EXPLICIT_SIZE_LIMIT) {
                    throw in.error("only zeros may follow the first 256 MiB of a global");
                }
                bytes.writeBytes(new byte[(int) zeros]);
                zeros = 0;
                lastType = parseItem(in, module, lastType, bytes, relocations);
            }
            in.skipNewline();
            if (!in.at("}")) in.expect(",");
        }
        global.define(bytes.size() + zeros, bytes.toByteArray(), relocations);
    }

    /// Returns the type of the last constant so far.
    private static @Nullable Type parseItem(
            Scanner in,
            Module module,
            @Nullable Type lastType,
            ByteArrayOutputStream bytes,
            List<Relocation> relocations) {
        if (in.at(Kind.STRING)) {
            bytes.writeBytes(in.stringBytes());
            in.advance();
            return lastType;
        }
        if (in.accept("distance")) {
            relocations.add(parseDistance(in, module, bytes.size()));
            bytes.writeBytes(new byte[relocations.getLast().size()]);
            return lastType;
        }
        if (ConstantSyntax.atAddress(in)) {
            relocations.add(new Relocation(bytes.size(), ConstantSyntax.parseAddress(in, module)));
            bytes.writeBytes(new byte[Long.BYTES]);
            return lastType;
        }
        Constant constant = ConstantSyntax.parse(in, in.at("null") ? Type.PTR : lastType);
        ByteBuffer image = ByteBuffer.allocate(2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        image.putLong(constant.low()).putLong(constant.high());
        bytes.write(image.array(), 0, constant.type().alignment());
        return constant.type();
    }
}
