package dev.whet.jit;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Which Java types stand for which IR types.
final class Carriers {
    private static final Map<Class<?>, ValueLayout> LAYOUTS = Map.of(
            boolean.class, ValueLayout.JAVA_BOOLEAN,
            byte.class, ValueLayout.JAVA_BYTE,
            char.class, ValueLayout.JAVA_CHAR,
            short.class, ValueLayout.JAVA_SHORT,
            int.class, ValueLayout.JAVA_INT,
            long.class, ValueLayout.JAVA_LONG,
            float.class, ValueLayout.JAVA_FLOAT,
            double.class, ValueLayout.JAVA_DOUBLE,
            MemorySegment.class, ValueLayout.ADDRESS);

    private Carriers() {}

    /// The Java type that a function has unless the caller chooses another.
    static MethodType usualType(String name, Signature signature) {
        if (signature.passesAggregates() || signature.isVariadic()) {
            throw new IllegalArgumentException("'" + name + "' is variadic or passes a structure by value, so it"
                    + " needs handle(name, descriptor)");
        }
        List<Class<?>> parameters = new ArrayList<>();
        for (Signature.Parameter parameter : signature.parameters()) parameters.add(usual(name, parameter.type()));
        return MethodType.methodType(usual(name, signature.result()), parameters);
    }

    static FunctionDescriptor descriptor(MethodType type) {
        var parameters = new MemoryLayout[type.parameterCount()];
        Arrays.setAll(parameters, i -> layout(type.parameterType(i)));
        return type.returnType() == void.class
                ? FunctionDescriptor.ofVoid(parameters)
                : FunctionDescriptor.of(layout(type.returnType()), parameters);
    }

    static Signature signature(MethodType type) {
        Type[] parameters = type.parameterList().stream().map(Carriers::irType).toArray(Type[]::new);
        return Signature.of(irType(type.returnType()), parameters);
    }

    /// Whether a call that Java describes so passes and expects what a function with this signature does.
    static boolean fits(FunctionDescriptor call, Signature signature) {
        List<Signature.Parameter> parameters = signature.parameters();
        Aggregate returned = signature.returnedAggregate();
        if (returned != null) parameters = parameters.subList(1, parameters.size());
        List<MemoryLayout> arguments = call.argumentLayouts();
        if (arguments.size() < parameters.size()) return false;
        if (arguments.size() > parameters.size() && !signature.isVariadic()) return false;
        for (int i = 0; i < parameters.size(); i++) {
            if (!fits(
                    arguments.get(i),
                    parameters.get(i).type(),
                    parameters.get(i).byValue())) return false;
        }
        return call.returnLayout()
                .map(result -> fits(result, signature.result(), returned))
                .orElse(signature.result() == Type.VOID && returned == null);
    }

    private static boolean fits(MemoryLayout layout, Type type, @Nullable Aggregate aggregate) {
        if (aggregate != null) return layout instanceof GroupLayout && layout.byteSize() == aggregate.size();
        if (!(layout instanceof ValueLayout value)) return false;
        Type carried = irType(value.carrier());
        // C's narrow types travel as i32.
        if (type == Type.I32) return carried.isInteger() && carried.bits() <= type.bits();
        return carried == type || (carried == Type.I64 && type == Type.PTR);
    }

    /// A signature as `.wir` would have it, as in `(i32, ptr) -> f64`.
    static String spell(Signature signature) {
        var text = new StringJoiner(", ", "(", ")");
        Aggregate returned = signature.returnedAggregate();
        signature.parameters().stream()
                .skip(returned == null ? 0 : 1)
                .forEach(parameter -> text.add(spell(parameter.type(), parameter.byValue())));
        if (signature.isVariadic()) text.add("...");
        return text + " -> " + spell(signature.result(), returned);
    }

    private static String spell(Type type, @Nullable Aggregate aggregate) {
        return aggregate == null ? type.toString() : "{size " + aggregate.size() + "}";
    }

    private static Class<?> usual(String name, Type type) {
        return switch (type) {
            case VOID -> void.class;
            case I8 -> byte.class;
            case I16 -> short.class;
            case I32 -> int.class;
            case I64 -> long.class;
            case F32 -> float.class;
            case F64 -> double.class;
            case PTR -> MemorySegment.class;
            default -> throw new IllegalArgumentException("'" + name + "' passes " + type + ", which Java cannot");
        };
    }

    private static Type irType(Class<?> carrier) {
        if (carrier == void.class) return Type.VOID;
        if (carrier == MemorySegment.class) return Type.PTR;
        if (carrier == float.class) return Type.F32;
        return carrier == double.class
                ? Type.F64
                : Type.integer((int) layout(carrier).byteSize());
    }

    private static ValueLayout layout(Class<?> carrier) {
        ValueLayout layout = LAYOUTS.get(carrier);
        if (layout == null) {
            throw new IllegalArgumentException(
                    "native code cannot pass a " + carrier.getTypeName() + ": use primitive types and MemorySegment");
        }
        return layout;
    }
}
