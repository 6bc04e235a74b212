package dev.whet.rules.generate;

import dev.whet.rules.Vocabulary;
import java.util.List;

/// Built-in rules, and how the Java that is generated from them is named and spelled.
public interface RuleSet extends Vocabulary {
    /// The files, in order, as resources beside the implementing class.
    List<String> files();

    /// The class to generate, in the implementing class's package.
    String generatedClass();

    /// The [Rewriter] that it extends, and whose constructor it repeats.
    String baseClass();

    /// The parameters of that constructor, as `full.Type name`.
    List<String> constructorParameters();

    /// The full name of the class of operations.
    String nodeClass();

    /// The full name of an opcode's enum constant.
    String javaOpcode(String opcode);

    /// The Java expression for a type.
    String javaType(String type);
}
