package dev.whet.codegen.alloc;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Dominators;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/// Makes a random function of [Toy] code in SSA, over any graph, irreducible ones included.
final class RandomMachineCode {
    private static final List<Type> TYPES = List.of(Type.I64, Type.I64, Type.I32, Type.I32, Type.F64, Type.F80);
    private static final List<Toy> INTEGER_OPCODES = List.of(
            Toy.ADD,
            Toy.SUBTRACT,
            Toy.THREE_ADDRESS,
            Toy.EARLY,
            Toy.SHIFT,
            Toy.DIVIDE,
            Toy.COMPARE,
            Toy.STORE,
            Toy.CALL);
    private static final List<Toy> FLOAT_OPCODES = List.of(Toy.ADD, Toy.SUBTRACT, Toy.EARLY, Toy.COMPARE);

    private final Random random;
    private final Function function = new Module("random").addFunction("f", Signature.of(Type.VOID));
    private final Builder builder = new Builder(function.define());
    /// For each block, the values that it and its dominators define.
    private final Map<Block, List<Register>> available = new HashMap<>();

    RandomMachineCode(long seed) {
        random = new Random(seed);
    }

    Function generate() {
        createGraph(1 + random.nextInt(14));
        Dominators dominators = Dominators.of(function);
        for (Block block : dominators.preorder()) {
            List<Register> values = new ArrayList<>();
            if (!block.equals(function.entry())) {
                values.addAll(requireNonNull(available.get(dominators.parent(block))));
            }
            available.put(block, values);
            fill(block, values);
        }
        for (Block block : function.blocks()) {
            fillPhis(block);
        }
        function.setSsa(true);
        return function;
    }

    private void createGraph(int count) {
        for (int i = 1; i < count; i++) {
            function.newBlock();
        }
        for (int i = 1; i < count; i++) {
            Block block = function.blocks().get(i - 1);
            block.addSuccessor(function.blocks().get(i));
            while (random.nextBoolean()) {
                block.addSuccessor(function.blocks().get(1 + random.nextInt(count - 1)))
                        .setUnlikely(random.nextInt(4) == 0);
            }
        }
    }

    private void fill(Block block, List<Register> values) {
        builder.moveToEnd(block);
        for (int i = 0; block.equals(function.entry()) && i < 3; i++) {
            Instruction argument = builder.emit(Toy.ARGUMENT, Type.I64);
            argument.setImmediate(i);
            values.add(argument.result());
        }
        for (int i = random.nextInt(5); block.predecessorCount() > 0 && i > 0; i--) {
            values.add(builder.emit(Op.PHI, oneOf(TYPES)).result());
        }
        for (int i = random.nextInt(12); i > 0; i--) {
            addInstruction(values);
        }
        switch (block.successorCount()) {
            case 0 -> builder.emit(Toy.RETURN, Type.VOID, operand(Type.I64, values));
            case 1 -> builder.emit(Op.JUMP, Type.VOID);
            case 2 -> builder.emit(Op.BRANCH, Type.VOID, Constant.i32(1));
            default -> builder.emit(Op.JUMP_INDIRECT, Type.VOID, operand(Type.I64, values));
        }
    }

    private void addInstruction(List<Register> values) {
        Type type = oneOf(TYPES);
        if (type.isInteger() && random.nextInt(8) == 0) {
            values.add(builder.convert(Op.COPY, type, operand(random.nextBoolean() ? Type.I32 : Type.I64, values)));
            return;
        }
        Toy opcode = type == Type.F80 ? Toy.EARLY : oneOf(type.isInteger() ? INTEGER_OPCODES : FLOAT_OPCODES);
        Value[] operands = new Value[opcode.arity];
        Arrays.setAll(operands, _ -> operand(type, values));
        Instruction instruction = builder.emit(opcode, opcode.hasResult ? type : Type.VOID, operands);
        instruction.set(Flag.RETURNS_TWICE, opcode == Toy.CALL && random.nextInt(20) == 0);
        if (opcode.hasResult) {
            values.add(instruction.result());
        }
        if (opcode == Toy.DIVIDE && random.nextBoolean()) {
            values.add(builder.emit(Toy.REMAINDER, type).result());
        }
    }

    private Register operand(Type type, List<Register> values) {
        List<Register> suitable = ofType(type, values);
        if (suitable.isEmpty() || random.nextInt(12) == 0) {
            values.add(builder.unary(Op.COPY, constant(type)));
            return values.getLast();
        }
        return random.nextInt(3) == 0 ? suitable.getLast() : oneOf(suitable);
    }

    private void fillPhis(Block block) {
        for (Instruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            for (int i = 0; i < block.predecessorCount(); i++) {
                List<Register> suitable = ofType(phi.type(), requireNonNull(available.get(block.predecessor(i))));
                phi.addOperand(suitable.isEmpty() || random.nextInt(8) == 0 ? constant(phi.type()) : oneOf(suitable));
            }
        }
    }

    private Constant constant(Type type) {
        return Constant.ofBits(type, random.nextBoolean() ? random.nextInt(100) : random.nextLong(), 0);
    }

    private static List<Register> ofType(Type type, List<Register> values) {
        return values.stream().filter(value -> value.type() == type).toList();
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
