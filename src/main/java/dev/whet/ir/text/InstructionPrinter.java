package dev.whet.ir.text;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Block;
import dev.whet.ir.Cases;
import dev.whet.ir.Constant;
import dev.whet.ir.Detail;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.Instruction;
import dev.whet.ir.Intrinsic;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.FloatLiterals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Prints the instructions of one function, each as one line.
public final class InstructionPrinter {
    private final Function function;
    private final Names names;

    public InstructionPrinter(Function function, Names names) {
        this.function = function;
        this.names = names;
    }

    public String print(Instruction instruction) {
        StringJoiner line = new StringJoiner(" ");
        if (instruction.hasResult()) line.add(names.of(instruction.result())).add("=");
        line.add(instruction.opcode().mnemonic());
        for (Flag flag : Flag.values()) {
            if (instruction.has(flag)) line.add(Spelling.keyword(flag));
        }
        if (instruction.op() == Op.CALL && instruction.detail() instanceof Signature signature) {
            addCall(line, instruction, signature);
        } else {
            addOperation(line, instruction);
        }
        return line.toString();
    }

    private void addOperation(StringJoiner line, Instruction instruction) {
        Type stated = statedType(instruction);
        if (stated != Type.VOID) line.add(stated.toString());
        if (instruction.detail() instanceof Aggregate aggregate) line.add(SignatureSyntax.print(aggregate));
        if (instruction.detail() instanceof InlineAssembly assembly) line.add(AssemblySyntax.print(assembly));
        if (instruction.op() == Op.INTRINSIC) line.add(intrinsic(instruction.immediate()));
        if (instruction.isPhi()) {
            line.add(phiOperands(instruction));
            return;
        }
        StringJoiner items = new StringJoiner(", ");
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            String text = value(operand, ImpliedTypes.ofOperand(instruction.op(), stated, i, function));
            items.add(i == 0 && isAccess(instruction.op()) ? withOffset(operand, text, instruction.immediate()) : text);
        }
        if (instruction.isTerminator() && instruction.isInBlock()) addEdges(items, instruction);
        if (items.length() > 0) line.add(items.toString());
        addImmediate(line, instruction);
        addDetail(line, instruction);
    }

    /// The result's type, except that a comparison states its operands'.
    private static Type statedType(Instruction instruction) {
        return instruction.op().isComparison() && instruction.operandCount() > 0
                ? instruction.operand(0).type()
                : instruction.type();
    }

    static boolean isAccess(Op op) {
        return op == Op.LOAD || op == Op.STORE;
    }

    private static String withOffset(Value base, String text, int offset) {
        return (base instanceof Address && offset != 0 ? "(" + text + ")" : text) + Spelling.offset(offset);
    }

    private String value(Value value, @Nullable Type implied) {
        return switch (value) {
            case Local local -> names.of(local);
            case Constant constant -> ConstantSyntax.print(constant, implied);
            case Address address -> ConstantSyntax.print(address);
        };
    }

    /// Lists the operands in the order that their edges have in the text, which is the order that reading gives.
    private String phiOperands(Instruction phi) {
        List<Edge> edges = new ArrayList<>();
        for (int i = 0; i < phi.block().predecessorCount(); i++)
            edges.add(phi.block().inEdge(i));
        edges.sort(Comparator.comparingInt((Edge edge) -> edge.source().id())
                .thenComparingInt(InstructionPrinter::successorIndex));
        StringJoiner out = new StringJoiner(", ", "[", "]");
        for (Edge edge : edges) {
            String operand = edge.index() < phi.operandCount() ? value(phi.operand(edge.index()), phi.type()) : "?";
            out.add(names.of(edge.source()) + ": " + operand);
        }
        return out.toString();
    }

    private static int successorIndex(Edge edge) {
        int index = 0;
        while (!edge.source().outEdge(index).equals(edge)) index++;
        return index;
    }

    private void addCall(StringJoiner line, Instruction call, Signature signature) {
        String results = SignatureSyntax.printResults(signature);
        if (!results.isEmpty()) line.add(results);
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i + 1 < call.operandCount(); i++) {
            Aggregate byValue = i < signature.parameters().size()
                    ? signature.parameters().get(i).byValue()
                    : null;
            String argument = value(call.operand(i + 1), ImpliedTypes.ofArgument(call.operand(0), i));
            arguments.add(byValue == null ? argument : SignatureSyntax.print(byValue) + " " + argument);
        }
        line.add(value(call.operand(0), Type.PTR) + SignatureSyntax.printList(signature, arguments));
    }

    private void addEdges(StringJoiner items, Instruction terminator) {
        Block block = terminator.block();
        StringJoiner[] values = new StringJoiner[block.successorCount()];
        for (int i = 0; i < values.length; i++) values[i] = new StringJoiner(", ", " [", "]").setEmptyValue("");
        if (terminator.detail() instanceof Cases cases) {
            for (Cases.Case range : cases.all()) {
                values[range.successor()].add(range.low() + (range.low() == range.high() ? "" : ".." + range.high()));
            }
        }
        for (int i = 0; i < values.length; i++) {
            items.add(names.of(block.successor(i)) + values[i] + hints(block.outEdge(i)));
        }
    }

    private static String hints(Edge edge) {
        String weight = edge.weight() == 0 ? "" : " weight(" + FloatLiterals.format(Constant.f32(edge.weight())) + ")";
        return (edge.isUnlikely() ? " unlikely" : "") + weight;
    }

    private static void addImmediate(StringJoiner line, Instruction instruction) {
        int immediate = instruction.immediate();
        switch (instruction.op()) {
            case LOAD, STORE, INTRINSIC -> {}
            case EXTRACT_LANE, INSERT_LANE -> line.add("lane(" + immediate + ")");
            case ASM_OUTPUT -> line.add("operand(" + immediate + ")");
            case ALLOCA -> line.add("align(" + Math.max(1, immediate) + ")");
            default -> addProperty(line, "immediate", immediate, 0);
        }
    }

    private static void addDetail(StringJoiner line, Instruction instruction) {
        Detail detail = instruction.detail();
        if (detail instanceof Access || isAccess(instruction.op())) {
            Access access = instruction.access();
            addProperty(line, "align", access.alignment(), impliedAlignment(instruction));
            addProperty(line, "tag", access.typeTag(), 0);
            addProperty(line, "member", access.member(), 0);
            addProperty(line, "scope", access.scope(), 0);
        } else if (instruction.op() == Op.MACHINE && detail != null && !(detail instanceof Cases)) {
            String text = detail.toString();
            if (!text.isEmpty()) line.add(text);
        }
    }

    /// A load or store is naturally aligned unless it says otherwise.
    static int impliedAlignment(Instruction instruction) {
        return switch (instruction.op()) {
            case LOAD -> Math.max(1, instruction.type().alignment());
            case STORE ->
                instruction.operand(instruction.operandCount() - 1).type().alignment();
            default -> 1;
        };
    }

    private static void addProperty(StringJoiner line, String name, int value, int implied) {
        if (value != implied) line.add(name + "(" + value + ")");
    }

    private static String intrinsic(int immediate) {
        Intrinsic intrinsic = Intrinsic.of(immediate);
        return intrinsic + (intrinsic.hasControl() ? "(" + Intrinsic.controlOf(immediate) + ")" : "");
    }
}
