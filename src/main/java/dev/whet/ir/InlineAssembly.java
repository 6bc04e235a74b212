package dev.whet.ir;

import java.util.List;
import java.util.regex.Pattern;

/// Text for the system assembler: the detail of an [Op#ASM], or a piece of a module.
///
/// @param template as in GNU C, with operands by number. `%l0`, `%l1` and so on are places to jump to, which end the
///     instruction and set the output that has the constraint [#LABEL]
/// @param operands the template's operands. Each that is not an output stands for the instruction's next operand
/// @param clobbers the names of the registers that are destroyed, and perhaps `memory`
/// @param file where the template was written, for the assembler's messages
public record InlineAssembly(String template, List<Operand> operands, List<String> clobbers, String file, int line)
        implements Detail {
    /// The constraint of an operand in memory, which is given by its address.
    public static final String MEMORY = "m";

    /// The constraint of an output that is 0 if the template ran to its end, or one more than the label it jumped to.
    public static final String LABEL = "=@label";

    /// What follows a `%`. The groups are a modifier and an operand's number or `[name]`; or else one other character.
    public static final Pattern DIRECTIVE = Pattern.compile("%(?:([a-zA-Z]?)(\\d{1,9}|\\[[^\\]]*])|(?s)(.?))");

    private static final Pattern NAMED_LABEL = Pattern.compile("(?m)(?:^|;)\\s*[A-Za-z_.][\\w.$]*:");

    /// One operand of the template.
    ///
    /// @param constraint one alternative of GNU C's, without `+`; or a register's name in braces
    /// @param output the type of an output, which an [Op#ASM_OUTPUT] reads; else `void`
    public record Operand(String constraint, Type output) {
        public boolean isOutput() {
            return output != Type.VOID;
        }

        public boolean isMemory() {
            return constraint.equals(MEMORY);
        }
    }

    public boolean touchesMemory() {
        for (Operand operand : operands) {
            if (operand.isMemory()) return true;
        }
        return clobbers.contains("memory");
    }

    /// Whether the text defines a label that the assembler would refuse to see twice. gcc may copy such a statement,
    /// but programs count on the cases where it happens not to.
    public boolean definesName() {
        return NAMED_LABEL.matcher(template).find();
    }
}
