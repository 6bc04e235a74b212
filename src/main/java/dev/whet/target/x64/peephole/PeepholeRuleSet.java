package dev.whet.target.x64.peephole;

import dev.whet.rules.Primitive;
import dev.whet.rules.Primitive.Sort;
import dev.whet.rules.Vocabulary.Shape;
import dev.whet.rules.generate.RuleSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// What peephole rules may mention. [MachineRewriter] gives the words their meaning.
public final class PeepholeRuleSet implements RuleSet {
    @Override
    public String name() {
        return "x64";
    }

    @Override
    public @Nullable Shape shape(String opcode) {
        for (Form form : Form.values()) {
            if (form.name().toLowerCase(Locale.ROOT).equals(opcode)) {
                return new Shape(Collections.nCopies(form.arity, UNTYPED), UNTYPED, null);
            }
        }
        return null;
    }

    @Override
    public List<String> types() {
        return List.of("i8", "i16", "i32", "i64");
    }

    @Override
    public List<String> flags() {
        return List.of();
    }

    @Override
    public List<Primitive> primitives() {
        return List.of(
                Primitive.of("width", "width", Sort.NUMBER, Sort.VALUE),
                Primitive.of("same", "same", Sort.TRUTH, Sort.VALUE, Sort.VALUE),
                Primitive.of("is-integer", "isInteger", Sort.TRUTH, Sort.VALUE),
                Primitive.of("is-register", "isRegister", Sort.TRUTH, Sort.VALUE),
                Primitive.of("flags-unused", "areFlagsUnused", Sort.TRUTH, Sort.VALUE));
    }

    @Override
    public boolean rewritesSequences() {
        return true;
    }

    @Override
    public List<String> files() {
        return List.of("peepholes.rules");
    }

    @Override
    public String generatedClass() {
        return "PeepholeRules";
    }

    @Override
    public String baseClass() {
        return "MachineRewriter";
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
        return "Form." + opcode.toUpperCase(Locale.ROOT);
    }

    @Override
    public String javaType(String type) {
        return "dev.whet.ir.Type." + type.toUpperCase(Locale.ROOT);
    }
}
