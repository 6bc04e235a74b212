package dev.whet.target.x64.emit;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.object.AssemblyLayout;
import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.source.CompileException;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.asm.TextAssembler;
import dev.whet.target.x64.isa.InlineCode;
import dev.whet.target.x64.isa.InlineCode.Binding;
import dev.whet.target.x64.isa.InlineCode.Kind;
import dev.whet.target.x64.isa.Linking;
import dev.whet.target.x64.isa.Reg;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/// Writes the operands of one allocated `asm` instruction into its template (the GCC manual, "x86 Operand Modifiers").
final class AsmEmitter {
    private static final String FLAG_OUTPUT = "=@cc";
    private static final long MAX_PER_FUNCTION = 1_000_000;

    private final Instruction instruction;
    private final InlineCode code;
    private final Operands operands;
    private final int serial;
    private final StringBuilder text = new StringBuilder();
    private final BitSet labels = new BitSet();

    /// @param serial how many such instructions come before this one in its function
    AsmEmitter(Instruction instruction, InlineCode code, Operands operands, int serial) {
        this.instruction = instruction;
        this.code = code;
        this.operands = operands;
        this.serial = serial;
    }

    void emit(Assembler out) {
        expand(code.source().template());
        List<InlineAssembly.Operand> declared = code.source().operands();
        for (int i = 0; i < declared.size(); i++) {
            String constraint = declared.get(i).constraint();
            if (constraint.equals(InlineAssembly.LABEL)) defineLabels(operand('k', i));
        }
        for (int i = 0; i < declared.size(); i++) {
            String constraint = declared.get(i).constraint();
            if (constraint.startsWith(FLAG_OUTPUT)) {
                text.append("\n\tset" + constraint.substring(FLAG_OUTPUT.length()) + " " + operand('b', i));
            }
        }
        out.verbatim(AssemblyLayout.attributed(text.toString(), code.source()));
    }

    /// Of the dialects in `{att|intel}`, only the first is kept.
    private void expand(String template) {
        Matcher directive = InlineAssembly.DIRECTIVE.matcher(template);
        boolean inBraces = false;
        boolean skipping = false;
        int at = 0;
        while (at < template.length()) {
            char c = template.charAt(at++);
            if (c == '%' && directive.find(at - 1)) {
                if (!skipping) text.append(replacement(directive));
                at = directive.end();
            } else if (c == '{' || (inBraces && (c == '|' || c == '}'))) {
                inBraces = c != '}';
                skipping = c == '|';
            } else if (!skipping) {
                text.append(c);
            }
        }
    }

    private String replacement(Matcher directive) {
        String other = directive.group(3);
        if (other != null) {
            return switch (other) {
                case "%", "{", "|", "}" -> other;
                case "=" -> Long.toString(uniqueNumber());
                case ";" -> "";
                default -> throw problem("'" + directive.group() + "' means nothing; write '%%' for '%'");
            };
        }
        char modifier = directive.group(1).isEmpty() ? ' ' : directive.group(1).charAt(0);
        int number = directive.group(2).startsWith("[") ? Integer.MAX_VALUE : Integer.parseInt(directive.group(2));
        if (modifier == 'l' && number <= Character.MAX_VALUE) {
            labels.set(number);
            return label(Integer.toString(number));
        }
        if (number >= code.bindings().size()) throw problem("'" + directive.group() + "' names no operand");
        return operand(modifier, number);
    }

    /// Unique in the module, and the same whichever thread gets here first.
    private long uniqueNumber() {
        Function function = instruction.block().function();
        return function.module().symbols().indexOf(function) * MAX_PER_FUNCTION + serial;
    }

    private String label(String name) {
        return AssemblyLayout.symbol(Linking.labelPrefix(instruction.block().function()) + "asm" + serial + "." + name);
    }

    /// Every way out of the template meets at its end, with the number of that way in a register.
    private void defineLabels(String register) {
        text.append("\n\tmovl $0, " + register);
        for (int i = labels.nextSetBit(0); i >= 0; i = labels.nextSetBit(i + 1)) {
            text.append("\n\tjmp " + label("end") + "\n" + label(Integer.toString(i)) + ":");
            text.append("\n\tmovl $" + (i + 1) + ", " + register);
        }
        text.append("\n" + label("end") + ":");
    }

    private String operand(char modifier, int number) {
        Binding binding = code.bindings().get(number);
        if (modifier == 'A') return "*" + operand(' ', number);
        String spelling = modifier == 'z' && binding.kind() != Kind.MEMORY
                ? sizeSuffix(binding.type().bytes())
                : switch (binding.kind()) {
                    case RESULT -> register(modifier, operands.registerOf(instruction.result()), binding.type());
                    case OUTPUT -> register(modifier, requireNonNull(binding.fixed()), binding.type());
                    case REGISTER ->
                        register(modifier, operands.registerOf(instruction.operand(binding.operand())), binding.type());
                    case IMMEDIATE -> immediate(modifier, instruction.operand(binding.operand()));
                    case MEMORY -> memory(modifier, instruction.operand(binding.operand()), binding.offset());
                    case X87 -> "%st(" + binding.offset() + ")";
                };
        if (spelling == null) throw problem("the modifier '" + modifier + "' does not apply to operand " + number);
        return spelling;
    }

    private static @Nullable String register(char modifier, Reg register, Type type) {
        String whole = register.spelling(Long.BYTES);
        return switch (modifier) {
            case ' ', 'P', 'x' -> "%" + register.spelling(type.bytes());
            case 'b', 'w', 'k', 'q' -> "%" + register.spelling(1 << "bwkq".indexOf(modifier));
            case 'h' -> register.number() <= Reg.RBX.number() ? "%" + whole.charAt(1) + "h" : null;
            case 't', 'g' -> register.isVector() ? (modifier == 't' ? "%y" : "%z") + whole.substring(1) : null;
            case 'a' -> "(%" + whole + ")";
            case 'V' -> register.spelling(type.bytes());
            default -> null;
        };
    }

    private static @Nullable String immediate(char modifier, Value value) {
        String bare = value instanceof Address address
                ? AssemblyLayout.symbol(address.symbol().name()) + (address.offset() == 0 ? "" : "+" + address.offset())
                : Long.toString(((Constant) value).low());
        return switch (modifier) {
            case ' ', 'b', 'h', 'w', 'k', 'q' -> "$" + bare;
            case 'c', 'p', 'P' -> bare;
            case 'a' -> value instanceof Address ? bare + "(%rip)" : bare;
            case 'n' -> value instanceof Constant constant ? Long.toString(-constant.low()) : null;
            default -> null;
        };
    }

    private @Nullable String memory(char modifier, Value base, int displacement) {
        if (" bhwkqxtgpPH".indexOf(modifier) < 0) return null;
        return TextAssembler.spell(operands.memoryAt(base, displacement + (modifier == 'H' ? Long.BYTES : 0)));
    }

    private static @Nullable String sizeSuffix(int bytes) {
        return bytes > Long.BYTES ? null : String.valueOf("bwlq".charAt(Integer.numberOfTrailingZeros(bytes)));
    }

    private CompileException problem(String message) {
        return new CompileException(instruction.position(), "in this 'asm', " + message);
    }
}
