package dev.whet.ir.text;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.text.Scanner.Kind;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads one function's body, in two passes. The first makes its blocks, slots and registers, and the second its
/// instructions, which may so refer to any of them.
final class FunctionParser {
    private static final int SLOT_SIZE_LIMIT = 1 << 30;
    private static final int GREATEST_IMPLIED_ALIGNMENT = 16;

    private final Scanner in;
    private final Function function;
    private final Map<String, Local> locals = new HashMap<>();
    private final Map<String, Block> blocks = new HashMap<>();

    /// Where an instruction is written, and the block that it belongs to.
    private record Line(int position, Block block) {}

    FunctionParser(Scanner in, Function function) {
        this.in = in;
        this.function = function;
    }

    /// A slot that names no alignment suits any type whose size divides its own.
    static int impliedAlignment(int slotSize) {
        return Integer.lowestOneBit(slotSize | GREATEST_IMPLIED_ALIGNMENT);
    }

    void parse(int parametersPosition, int bodyPosition) {
        function.define();
        in.moveTo(parametersPosition);
        Iterator<Register> parameters = function.parameters().iterator();
        SignatureSyntax.parseList(in, () -> nameParameter(parameters.next()));
        in.moveTo(bodyPosition);
        InstructionParser instructions = new InstructionParser(in, function, locals, blocks);
        for (Line line : declare()) {
            in.moveTo(line.position());
            instructions.parse(line.block());
        }
        instructions.completePhis();
    }

    private void nameParameter(Register parameter) {
        SignatureSyntax.parseParameter(in);
        if (!in.at(Kind.REGISTER)) return;
        parameter.setName(localName());
        add(in.position(), in.take(), parameter);
    }

    private List<Line> declare() {
        List<Line> lines = new ArrayList<>();
        Block block = null;
        in.expect("{");
        in.skipNewline();
        while (!in.at("}")) {
            if ((in.at(Kind.WORD) || in.at(Kind.STRING)) && in.isFollowedBy(':')) {
                block = block == null ? function.entry() : function.newBlock();
                declareLabel(block);
            } else if (in.accept("slot")) {
                declareSlot();
            } else if (in.accept("register")) {
                declareRegister();
            } else {
                if (block == null) block = function.entry();
                lines.add(new Line(in.position(), block));
                if (in.at(Kind.REGISTER)) declareResult();
                skipInstruction();
            }
        }
        return lines;
    }

    private void declareLabel(Block block) {
        if (blocks.putIfAbsent(in.text(), block) != null) throw in.error("there is already a block " + in.text());
        String quoted = in.quotedText();
        block.setName(quoted != null ? quoted : Spelling.userName(in.text(), "b"));
        int position = in.position();
        in.advance();
        in.expect(":");
        in.skipNewline();
        if (in.at("}") || in.isFollowedBy(':')) throw new CompileException(position, "this block is empty");
    }

    private void declareSlot() {
        in.require(Kind.SLOT, "a slot such as $name");
        int position = in.position();
        String name = localName();
        String spelling = in.take();
        in.expect("size");
        int size = in.takeArgument(0, SLOT_SIZE_LIMIT);
        int alignment = in.accept("align") ? in.takeAlignmentArgument() : impliedAlignment(size);
        add(position, spelling, function.newSlot(size, alignment, name));
        in.endLine();
    }

    private void declareRegister() {
        Type type = SignatureSyntax.parseType(in);
        in.require(Kind.REGISTER, "a register such as %name");
        Register register = function.newRegister(type, localName());
        add(in.position(), in.take(), register);
        in.endLine();
    }

    private void declareResult() {
        int position = in.position();
        String name = localName();
        String spelling = in.take();
        in.expect("=");
        Op op = InstructionParser.parseOp(in);
        InstructionParser.parseFlags(in);
        Type stated = SignatureSyntax.parseType(in);
        Type type = op.isComparison() ? Type.I32 : stated;
        Local known = locals.computeIfAbsent(spelling, _ -> function.newRegister(type, name));
        if (known.type() != type) {
            throw new CompileException(position, spelling + " is " + type + " here, but " + known.type() + " earlier");
        }
    }

    private void skipInstruction() {
        for (int depth = 0; !in.at(Kind.NEWLINE) && !(depth == 0 && in.at("}")); in.advance()) {
            if (in.at(Kind.END)) throw in.expected("'}'");
            if (in.at("{")) depth++;
            if (in.at("}")) depth--;
        }
        in.skipNewline();
    }

    private @Nullable String localName() {
        String quoted = in.quotedText();
        return quoted != null ? quoted : Spelling.userName(in.text().substring(1), "");
    }

    private void add(int position, String spelling, Local local) {
        if (locals.putIfAbsent(spelling, local) != null) {
            throw new CompileException(position, spelling + " is already declared");
        }
    }
}
