package dev.whet.codegen.alloc;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.codegen.Allocation;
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
import dev.whet.opt.Remarks;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegisterAllocatorTest {
    private static final int RANDOM_FUNCTIONS = Integer.getInteger("whet.functions", 1500);

    private final Function function = new Module("test").addFunction("f", Signature.of(Type.VOID));
    private final Builder builder = new Builder(function.define());

    @Test
    void randomFunctionsKeepTheirDataFlow() {
        for (int seed = 0; seed < RANDOM_FUNCTIONS; seed++) {
            Function random = new RandomMachineCode(seed).generate();
            assertDoesNotThrow(() -> allocate(random).check(), "seed " + seed);
        }
    }

    @Test
    void checkerFindsAValueLeftInAClobberedRegister() {
        Register kept = argument(1);
        Instruction call = call(kept);
        Instruction use = builder.emit(Toy.STORE, Type.VOID, kept, call.result(), call.result());
        builder.emit(Toy.RETURN, Type.VOID, call.result());
        AllocationChecker checker = allocate(function);

        use.setOperand(0, Allocation.of(function).register(1, Type.I64));

        String message =
                assertThrows(IllegalStateException.class, checker::check).toString();
        assertTrue(message.contains("does not read " + kept), message);
    }

    @Test
    void checkerFindsAMissingMove() {
        builder.emit(Toy.RETURN, Type.VOID, argument(1));
        AllocationChecker checker = allocate(function);

        copiesIn(function.entry()).getFirst().remove();

        assertThrows(IllegalStateException.class, checker::check);
    }

    @Test
    void aLoopWithARareCallHasNoMovesOnItsLikelyPath() {
        List<Register> invariants = List.of(argument(0), argument(1), argument(2), argument(3));
        Block header = function.newBlock();
        Block rare = function.newBlock();
        Block latch = function.newBlock();
        Block exit = function.newBlock();
        builder.jump(header);
        builder.moveToEnd(header);
        Instruction sum = builder.emit(Op.PHI, Type.I64, Constant.i64(0));
        Value next = sum.result();
        for (Register invariant : invariants) {
            next = builder.emit(Toy.ADD, Type.I64, invariant, next).result();
        }
        builder.branch(next, rare, latch);
        header.outEdge(0).setUnlikely(true);
        builder.moveToEnd(rare);
        call(next);
        builder.jump(latch);
        builder.moveToEnd(latch);
        builder.branch(next, header, exit);
        sum.addOperand(next);
        builder.moveToEnd(exit);
        builder.emit(Toy.RETURN, Type.VOID, next);

        allocate(function).check();

        assertEquals(List.of(), copiesIn(header));
        assertEquals(List.of(), copiesIn(latch));
        assertEquals(List.of(rare, latch), List.of(header.successor(0), header.successor(1)));
        assertEquals(header, latch.successor(0));
    }

    @Test
    void aValueLiveAcrossSetjmpHasASlotToItself() {
        Register kept = argument(0);
        Instruction setjmp = call(kept);
        setjmp.set(Flag.RETURNS_TWICE, true);
        Value last = builder.emit(Toy.SUBTRACT, Type.I64, kept, setjmp.result()).result();
        Instruction second = call(last);
        second.set(Flag.RETURNS_TWICE, true);
        builder.emit(Toy.RETURN, Type.VOID, last);

        allocate(function).check();

        assertEquals(2, function.slots().size());
    }

    private Register argument(int register) {
        Instruction argument = builder.emit(Toy.ARGUMENT, Type.I64);
        argument.setImmediate(register);
        return argument.result();
    }

    private Instruction call(Value argument) {
        return builder.emit(Toy.CALL, Type.I64, function.address(), argument, argument);
    }

    private static AllocationChecker allocate(Function function) {
        AllocationChecker checker = new AllocationChecker(function, Toy.REGISTERS);
        new RegisterAllocator(Toy.REGISTERS).allocate(function, Remarks.NONE);
        return checker;
    }

    private static List<Instruction> copiesIn(Block block) {
        return Stream.iterate(block.first(), Objects::nonNull, Instruction::next)
                .filter(instruction -> instruction.op() == Op.COPY)
                .toList();
    }
}
