package dev.whet.ir.text;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Signature;
import dev.whet.ir.Signature.Parameter;
import dev.whet.ir.Type;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Types, aggregates such as `{size 16, align 8, 0: i64, 8: f64}`, and the parts of signatures.
final class SignatureSyntax {
    /// What a function gives back: scalars or an aggregate.
    record Results(List<Type> types, @Nullable Aggregate aggregate) {
        static final Results NONE = new Results(List.of(), null);

        Signature with(List<Parameter> parameters, int fixedCount) {
            return new Signature(types, aggregate, List.copyOf(parameters), fixedCount);
        }
    }

    private SignatureSyntax() {}

    static String print(Aggregate aggregate) {
        StringJoiner out = new StringJoiner(", ", "{", "}");
        out.add("size " + aggregate.size()).add("align " + aggregate.alignment());
        if (aggregate.form() != Aggregate.Form.PLAIN)
            out.add(aggregate.form().name().toLowerCase(Locale.ROOT));
        for (Aggregate.Field field : aggregate.fields()) out.add(field.offset() + ": " + field.type());
        return out.toString();
    }

    /// Empty if the function gives nothing back.
    static String printResults(Signature signature) {
        Aggregate aggregate = signature.returnedAggregate();
        if (aggregate != null) return print(aggregate);
        StringJoiner out = new StringJoiner(", ");
        for (Type type : signature.results()) out.add(type.toString());
        return out.toString();
    }

    /// A list of parameters or arguments, with `...` in its place among them.
    static String printList(Signature signature, List<String> items) {
        List<String> all = new ArrayList<>(items);
        if (signature.isVariadic()) all.add(Math.min(signature.fixedCount(), all.size()), "...");
        return "(" + String.join(", ", all) + ")";
    }

    static @Nullable Type acceptType(Scanner in) {
        return in.at("void") ? null : in.acceptKeyword(Type.values());
    }

    static Type parseType(Scanner in) {
        Type type = acceptType(in);
        if (type == null) throw in.expected("a type such as i32, ptr or f64");
        return type;
    }

    static Parameter parseParameter(Scanner in) {
        return in.at("{") ? Parameter.byValue(parseAggregate(in)) : Parameter.of(parseType(in));
    }

    static Results acceptResults(Scanner in) {
        if (in.at("{")) return new Results(List.of(), parseAggregate(in));
        Type first = acceptType(in);
        if (first == null) return Results.NONE;
        return new Results(in.accept(",") ? List.of(first, parseType(in)) : List.of(first), null);
    }

    /// Reads a list in parentheses, calling `item` for each, and returns the signature's `fixedCount`.
    static int parseList(Scanner in, Runnable item) {
        int fixedCount = Signature.NOT_VARIADIC;
        in.expect("(");
        if (in.accept(")")) return fixedCount;
        int count = 0;
        do {
            if (fixedCount == Signature.NOT_VARIADIC && in.accept("...")) {
                fixedCount = count;
            } else {
                item.run();
                count++;
            }
        } while (in.accept(","));
        in.expect(")");
        return fixedCount;
    }

    static Aggregate parseAggregate(Scanner in) {
        in.expect("{");
        in.expect("size");
        int size = in.takeCount();
        in.expect(",");
        in.expect("align");
        int alignment = in.takeAlignment();
        Aggregate.Form form = Aggregate.Form.PLAIN;
        List<Aggregate.Field> fields = new ArrayList<>();
        while (in.accept(",")) {
            if (in.accept("complex")) form = Aggregate.Form.COMPLEX;
            else if (in.accept("vector")) form = Aggregate.Form.VECTOR;
            else if (in.accept("padding")) form = Aggregate.Form.PADDING;
            else fields.add(parseField(in, size));
        }
        in.expect("}");
        return new Aggregate(size, alignment, List.copyOf(fields), form);
    }

    private static Aggregate.Field parseField(Scanner in, int size) {
        int position = in.position();
        int offset = in.takeCount();
        in.expect(":");
        Type type = parseType(in);
        if (offset > size - type.bytes()) throw new CompileException(position, "this field is outside the aggregate");
        return new Aggregate.Field(offset, type);
    }
}
