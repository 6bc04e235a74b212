package dev.whet.codegen.object;

import dev.whet.ir.CodeOption;
import dev.whet.ir.Module;
import java.util.List;

/// The note by which an object says that it is fit for control-flow enforcement (System V x86-64 ABI, section 5.3).
final class PropertyNote {
    private static final int GNU_PROPERTY_TYPE = 5;
    private static final int X86_FEATURES = 0xc0000002;
    private static final int BRANCH_TRACKING = 1;
    private static final int SHADOW_STACK = 2;

    private PropertyNote() {}

    /// The note's section, or none if there is nothing to say.
    static List<Section> of(Module module) {
        int features = (module.has(CodeOption.MARK_BRANCH_TARGETS) ? BRANCH_TRACKING : 0)
                | (module.has(CodeOption.SHADOW_STACK) ? SHADOW_STACK : 0);
        if (features == 0) return List.of();
        var section = new Section(SectionKind.PROPERTIES.defaultName(), SectionKind.PROPERTIES);
        Chunk out = section.contents();
        out.put32(4); // The size of the owner's name.
        out.put32(16); // The size of the one property, padded.
        out.put32(GNU_PROPERTY_TYPE);
        out.putText("GNU");
        out.put32(X86_FEATURES);
        out.put32(Integer.BYTES);
        out.put32(features);
        out.align(Long.BYTES, 0);
        return List.of(section);
    }
}
