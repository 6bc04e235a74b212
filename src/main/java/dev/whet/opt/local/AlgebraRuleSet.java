package dev.whet.opt.local;

import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.rules.Primitive;
import dev.whet.rules.Primitive.Sort;
import dev.whet.rules.Vocabulary.Shape;
import dev.whet.rules.generate.RuleSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What rules about the IR may mention, and the built-in ones. [IrRewriter] gives the words their meaning.
public final class AlgebraRuleSet implements RuleSet {
    private static final List<String> TYPES = List.of("i8", "i16", "i32", "i64", "ptr", "f32", "f64");

    private final Map<String, Shape> shapes = new HashMap<>();

    public AlgebraRuleSet() {
        Set<Op> beyondRules = EnumSet.range(Op.SPLAT, Op.INTRINSIC);
        beyondRules.addAll(List.of(Op.COPY, Op.THREAD_ADDRESS));
        for (Op op : Op.values()) {
            if (op.isPure() && !op.isHighLevel() && !beyondRules.contains(op)) {
                shapes.put(op.mnemonic(), shapeOf(op));
            }
        }
    }

    private static Shape shapeOf(Op op) {
        String mirror = op.isCommutative() || op.isComparison() ? op.swapped().mnemonic() : null;
        if (op.isConversion()) {
            return new Shape(List.of("From"), "To", null);
        }
        return switch (op) {
            case SELECT -> new Shape(List.of("Condition", "T", "T"), "T", null);
            case PTRADD -> new Shape(List.of("ptr", "i64"), "ptr", null);
            default -> new Shape(Collections.nCopies(op.arity(), "T"), op.isComparison() ? "i32" : "T", mirror);
        };
    }

    @Override
    public String name() {
        return "ir";
    }

    @Override
    public @Nullable Shape shape(String opcode) {
        return shapes.get(opcode);
    }

    @Override
    public List<String> types() {
        return TYPES;
    }

    @Override
    public List<String> flags() {
        return List.of("nsw", "exact");
    }

    @Override
    public List<Primitive> primitives() {
        return List.of(
                Primitive.of("width", "width", Sort.NUMBER, Sort.VALUE),
                Primitive.of("is-integer", "isInteger", Sort.TRUTH, Sort.VALUE),
                Primitive.of("known-ones", "knownOnes", Sort.NUMBER, Sort.VALUE),
                Primitive.of("possible-ones", "possibleOnes", Sort.NUMBER, Sort.VALUE),
                Primitive.of("sign-bits", "signBits", Sort.NUMBER, Sort.VALUE),
                Primitive.of("is-nan", "isNan", Sort.TRUTH, Sort.VALUE),
                Primitive.of("has-exact-reciprocal", "hasExactReciprocal", Sort.TRUTH, Sort.VALUE),
                Primitive.of("fits-f32", "fitsF32", Sort.TRUTH, Sort.VALUE));
    }

    @Override
    public boolean rewritesSequences() {
        return false;
    }

    @Override
    public List<String> files() {
        return List.of(
                "definitions.rules",
                "arithmetic.rules",
                "shifts.rules",
                "bits.rules",
                "conversions.rules",
                "comparisons.rules",
                "conditions.rules",
                "pointers.rules",
                "floats.rules");
    }

    @Override
    public String generatedClass() {
        return "AlgebraRules";
    }

    @Override
    public String baseClass() {
        return "IrRewriter";
    }

    @Override
    public List<String> constructorParameters() {
        return List.of("dev.whet.ir.Function function", "dev.whet.opt.Remarks remarks");
    }

    @Override
    public String nodeClass() {
        return "dev.whet.ir.Instruction";
    }

    @Override
    public String javaOpcode(String opcode) {
        return Op.class.getName() + "." + opcode.toUpperCase(Locale.ROOT);
    }

    @Override
    public String javaType(String type) {
        return Type.class.getName() + "." + type.toUpperCase(Locale.ROOT);
    }
}
