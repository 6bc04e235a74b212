package dev.whet.ir.text;

import dev.whet.ir.Access;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Block;
import dev.whet.ir.Cases;
import dev.whet.ir.Cases.Case;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Intrinsic;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature.Parameter;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.text.Scanner.Kind;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads the instructions of one function, whose registers, slots and blocks are known.
final class InstructionParser {
    private record Incoming(int position, String label, Value value) {}

    /// A phi gets its operands when all edges are there.
    private record PendingPhi(Instruction phi, Map<Block, List<Incoming>> incoming) {}

    private final Scanner in;
    private final Function function;
    private final Map<String, Local> locals;
    private final Map<String, Block> blocks;
    private final List<PendingPhi> phis = new ArrayList<>();

    InstructionParser(Scanner in, Function function, Map<String, Local> locals, Map<String, Block> blocks) {
        this.in = in;
        this.function = function;
        this.locals = locals;
        this.blocks = blocks;
    }

    static Op parseOp(Scanner in) {
        Op op = in.at(Op.MACHINE.mnemonic()) ? null : in.acceptKeyword(Op.values());
        if (op != null) return op;
        throw in.at(Kind.WORD)
                ? in.error("there is no instruction '" + in.text() + "'")
                : in.expected("an instruction");
    }

    static List<Flag> parseFlags(Scanner in) {
        List<Flag> flags = new ArrayList<>();
        for (Flag flag = in.acceptKeyword(Flag.values()); flag != null; flag = in.acceptKeyword(Flag.values())) {
            flags.add(flag);
        }
        return flags;
    }

    void parse(Block block) {
        int position = in.position();
        if (block.isTerminated()) throw in.error("this follows the end of a block, so it needs a label");
        Register result = null;
        if (in.at(Kind.REGISTER)) {
            result = (Register) local();
            in.expect("=");
        }
        Instruction instruction = new Instruction(parseOp(in), result);
        instruction.setPosition(position);
        block.append(instruction);
        // A jump has no flags, and its target may be called anything.
        if (!instruction.isTerminator()) {
            for (Flag flag : parseFlags(in)) instruction.set(flag, true);
        }
        if (instruction.op() == Op.CALL) call(instruction);
        else operation(instruction);
        in.endLine();
    }

    private int intrinsic() {
        Intrinsic intrinsic = in.acceptKeyword(Intrinsic.values());
        if (intrinsic == null) throw in.expected("the name of an intrinsic");
        int control = intrinsic.hasControl() ? in.takeArgument() : 0;
        if (!intrinsic.allowsControl(control)) throw in.error("'" + intrinsic + "' has no predicate " + control);
        return intrinsic.immediate(control);
    }

    private void operation(Instruction instruction) {
        Op op = instruction.op();
        if (!instruction.hasResult() && (op.isPure() || op == Op.PHI || op == Op.LOAD)) {
            throw new CompileException(instruction.position(), "'" + op.mnemonic() + "' needs a result, as in '%x = '");
        }
        Type stated = instruction.hasResult() ? SignatureSyntax.parseType(in) : Type.VOID;
        if (op == Op.PHI) {
            phi(instruction);
            return;
        }
        if (op == Op.VA_ARG && in.at("{")) instruction.setDetail(SignatureSyntax.parseAggregate(in));
        if (op == Op.INTRINSIC) instruction.setImmediate(intrinsic());
        if (op == Op.ASM) {
            instruction.setDetail(AssemblySyntax.parse(in));
            function.module().requireAssembler();
        }
        operands(instruction, stated);
        if (op.isComparison() && instruction.operand(0).type() != stated) {
            throw new CompileException(
                    instruction.position(),
                    "operand 1 is " + instruction.operand(0).type() + ", not " + stated);
        }
        if (op.isTerminator()) edges(instruction);
        else properties(instruction);
    }

    private void operands(Instruction instruction, Type stated) {
        Op op = instruction.op();
        boolean any = op.arity() == Op.ANY_ARITY;
        for (int i = 0; any ? !in.atLineEnd() : i < op.arity(); i++) {
            if (i > 0) in.expect(",");
            if (i == 0 && InstructionPrinter.isAccess(op)) address(instruction);
            else instruction.addOperand(value(ImpliedTypes.ofOperand(op, stated, i, function)));
        }
    }

    private void address(Instruction access) {
        boolean parenthesized = in.accept("(");
        access.addOperand(value(Type.PTR));
        if (parenthesized) in.expect(")");
        access.setImmediate((int) in.takeOffset(Integer.SIZE));
    }

    private Value value(@Nullable Type implied) {
        if (in.at(Kind.REGISTER) || in.at(Kind.SLOT)) return local();
        if (ConstantSyntax.atAddress(in)) return ConstantSyntax.parseAddress(in, function.module());
        return ConstantSyntax.parse(in, implied);
    }

    private Local local() {
        Local local = locals.get(in.text());
        if (local == null) throw in.error(in.text() + " is not defined in " + function);
        in.advance();
        return local;
    }

    private Block label() {
        if (!in.at(Kind.WORD) && !in.at(Kind.STRING)) throw in.expected("a block's label");
        Block block = blocks.get(in.text());
        if (block == null) throw in.error(function + " has no block " + in.text());
        in.advance();
        return block;
    }

    private void properties(Instruction instruction) {
        Op op = instruction.op();
        if (op == Op.EXTRACT_LANE || op == Op.INSERT_LANE) {
            in.expect("lane");
            instruction.setImmediate(in.takeArgument());
        } else if (op == Op.ASM_OUTPUT) {
            in.expect("operand");
            instruction.setImmediate(in.takeArgument());
        } else if (op == Op.ALLOCA) {
            in.expect("align");
            instruction.setImmediate(in.takeAlignmentArgument());
        } else if (InstructionPrinter.isAccess(op) || (op.mayTrap() && !op.isPure() && !in.atLineEnd())) {
            instruction.setDetail(access(InstructionPrinter.impliedAlignment(instruction)));
        }
    }

    private Access access(int impliedAlignment) {
        int alignment = impliedAlignment;
        int typeTag = 0;
        int member = 0;
        int scope = 0;
        while (!in.atLineEnd()) {
            if (in.accept("align")) alignment = in.takeAlignmentArgument();
            else if (in.accept("tag")) typeTag = in.takeArgument();
            else if (in.accept("member")) member = in.takeArgument();
            else if (in.accept("scope")) scope = in.takeArgument();
            else throw in.expected("'align', 'tag', 'member', 'scope' or the end of the line");
        }
        return new Access(alignment, typeTag, member, scope);
    }

    private void call(Instruction call) {
        SignatureSyntax.Results results = SignatureSyntax.acceptResults(in);
        Value callee = value(Type.PTR);
        call.addOperand(callee);
        List<Parameter> parameters = new ArrayList<>();
        int fixedCount = SignatureSyntax.parseList(in, () -> {
            Aggregate byValue = in.at("{") ? SignatureSyntax.parseAggregate(in) : null;
            Value argument = value(ImpliedTypes.ofArgument(callee, parameters.size()));
            call.addOperand(argument);
            parameters.add(byValue == null ? Parameter.of(argument.type()) : Parameter.byValue(byValue));
        });
        call.setDetail(results.with(parameters, fixedCount));
    }

    private void edges(Instruction terminator) {
        Block block = terminator.block();
        List<Case> cases = new ArrayList<>();
        while (!in.atLineEnd()) {
            if (terminator.operandCount() + block.successorCount() > 0) in.expect(",");
            Edge edge = block.addSuccessor(label());
            if (terminator.op() == Op.SWITCH && in.accept("[")) {
                do {
                    cases.add(range(terminator.operand(0).type(), block.successorCount() - 1));
                } while (in.accept(","));
                in.expect("]");
            }
            edge.setUnlikely(in.accept("unlikely"));
            if (in.accept("weight")) edge.setWeight(weight());
        }
        cases.sort(Comparator.comparingLong(Case::low));
        if (terminator.op() == Op.SWITCH) terminator.setDetail(new Cases(List.copyOf(cases)));
    }

    private float weight() {
        in.expect("(");
        int position = in.position();
        float weight = (float) ConstantSyntax.parse(in, Type.F32).toDouble();
        if (weight < 0 || !Float.isFinite(weight))
            throw new CompileException(position, "a weight is finite and not negative");
        in.expect(")");
        return weight;
    }

    private Case range(Type type, int successor) {
        long low = ConstantSyntax.parse(in, type).low();
        return new Case(low, in.accept("..") ? ConstantSyntax.parse(in, type).low() : low, successor);
    }

    private void phi(Instruction phi) {
        Map<Block, List<Incoming>> incoming = new LinkedHashMap<>();
        in.expect("[");
        while (!in.accept("]")) {
            if (!incoming.isEmpty()) in.expect(",");
            int position = in.position();
            String label = in.text();
            List<Incoming> entries = incoming.computeIfAbsent(label(), _ -> new ArrayList<>());
            in.expect(":");
            entries.add(new Incoming(position, label, value(phi.type())));
        }
        phis.add(new PendingPhi(phi, incoming));
    }

    void completePhis() {
        for (PendingPhi pending : phis) complete(pending.phi(), pending.incoming());
    }

    /// Several edges from one block take its entries in order, and the last entry serves all that remain.
    private void complete(Instruction phi, Map<Block, List<Incoming>> incoming) {
        Map<Block, Integer> edgeCounts = new HashMap<>();
        for (int i = 0; i < phi.block().predecessorCount(); i++) {
            Block predecessor = phi.block().predecessor(i);
            List<Incoming> entries = incoming.get(predecessor);
            if (entries == null) {
                throw new CompileException(
                        phi.position(), "this phi has no value for its predecessor " + labelOf(predecessor));
            }
            int count = edgeCounts.merge(predecessor, 1, Integer::sum);
            phi.addOperand(entries.get(Math.min(count, entries.size()) - 1).value());
        }
        incoming.forEach((predecessor, entries) -> {
            int edges = edgeCounts.getOrDefault(predecessor, 0);
            if (entries.size() > edges) {
                Incoming extra = entries.get(edges);
                throw new CompileException(
                        extra.position(),
                        "no " + (edges > 0 ? "further " : "") + "edge leads here from " + extra.label());
            }
        });
    }

    private String labelOf(Block block) {
        for (Map.Entry<String, Block> entry : blocks.entrySet()) {
            if (entry.getValue().equals(block)) return entry.getKey();
        }
        return "at the start, which needs a label";
    }
}
