package dev.whet.target.x64.lower;

import dev.whet.ir.Access;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.RegisterSequence;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// Turns the parts of the System V calling convention that live in memory into loads and stores.
///
/// Afterwards a function's parameters and a call's operands are just those that go in registers, `va_start` is gone,
/// and a function that fills its caller's aggregate also returns that address. Signatures are left as they were.
public final class LowerStackArguments implements Pass {
    private static final int VECTOR_SIZE = 16;
    private static final int INTEGER_AREA_SIZE = Reg.INTEGER_ARGUMENTS.size() * Frame.WORD;
    private static final int SAVE_AREA_SIZE = INTEGER_AREA_SIZE + Reg.VECTOR_ARGUMENTS.size() * VECTOR_SIZE;

    @Override
    public void run(Function function, PassContext context) {
        ArgumentPlaces fixed = receiveParameters(function);
        List<Instruction> starts = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.op() == Op.CALL) passArguments(instruction);
                if (instruction.op() == Op.VA_START) starts.add(instruction);
            }
            if (block.terminator().op() == Op.RETURN && function.signature().returnedAggregate() != null) {
                block.terminator().addOperand(function.parameters().getFirst());
            }
        }
        if (starts.isEmpty()) return;
        Slot saveArea = saveUnnamedRegisters(function, fixed.registers());
        for (Instruction start : starts) {
            fillList(start, fixed, saveArea);
        }
    }

    private static ArgumentPlaces receiveParameters(Function function) {
        ArgumentPlaces places = new ArgumentPlaces(function.position());
        Builder builder = atEntry(function);
        Slot incoming = Frame.of(function).incoming();
        Iterator<Register> registers = function.parameters().iterator();
        for (Signature.Parameter parameter : function.signature().parameters()) {
            Register register = registers.next();
            int offset = places.next(parameter);
            if (offset == ArgumentPlaces.IN_REGISTER) continue;
            registers.remove();
            register.replaceUsesWith(
                    parameter.byValue() != null
                            ? builder.offset(incoming, offset)
                            : builder.load(parameter.type(), incoming, offset, Access.ANY)
                                    .result());
        }
        return places;
    }

    private static void passArguments(Instruction call) {
        Signature signature = call.signature();
        ArgumentPlaces places = new ArgumentPlaces(call.position());
        Frame frame = Frame.of(call.block().function());
        Builder builder = Builder.before(call);
        alignStack(builder, call);
        List<Value> kept = new ArrayList<>(call.operandCount());
        kept.add(call.operand(0));
        for (int i = 1; i < call.operandCount(); i++) {
            Signature.Parameter parameter = signature.parameters().get(i - 1);
            Aggregate aggregate = parameter.byValue();
            int offset = places.next(parameter);
            if (offset == ArgumentPlaces.IN_REGISTER) kept.add(call.operand(i));
            else if (aggregate == null) builder.store(frame.outgoing(), offset, call.operand(i), Access.ANY);
            else builder.copyMemory(builder.offset(frame.outgoing(), offset), call.operand(i), aggregate.size());
        }
        if (kept.size() == call.operandCount()) return;
        frame.reserveOutgoing(places.stackSize());
        // This drops the mark of a tail call, whose arguments would be in the frame that it gives up.
        boolean returnsTwice = call.has(Flag.RETURNS_TWICE);
        call.become(Op.CALL, kept.toArray(new Value[0]));
        call.setDetail(signature);
        call.set(Flag.RETURNS_TWICE, returnsTwice);
    }

    /// The arguments on the stack start at a multiple of the strictest one's alignment.
    private static void alignStack(Builder builder, Instruction call) {
        ArgumentPlaces places = new ArgumentPlaces(call.position());
        int alignment = Frame.ALIGNMENT;
        for (Signature.Parameter parameter : call.signature().parameters()) {
            Aggregate aggregate = parameter.byValue();
            if (places.next(parameter) == ArgumentPlaces.IN_REGISTER) continue;
            alignment = Math.max(alignment, aggregate == null ? parameter.type().alignment() : aggregate.alignment());
        }
        if (alignment == Frame.ALIGNMENT) return;
        Value top = builder.emit(Op.STACK_SAVE, Type.PTR).result();
        builder.emit(Op.STACK_RESTORE, Type.VOID, Legalize.alignDown(builder, top, alignment));
    }

    /// Stores each argument register that no parameter names where `va_arg` will look for it.
    private static Slot saveUnnamedRegisters(Function function, RegisterSequence named) {
        Slot area = function.newSlot(SAVE_AREA_SIZE, VECTOR_SIZE, "registers");
        Builder builder = atEntry(function);
        for (int i = named.integerCount(); i < Reg.INTEGER_ARGUMENTS.size(); i++) {
            builder.store(area, i * Frame.WORD, function.newParameter(Type.I64), Access.ANY);
        }
        for (int i = named.vectorCount(); i < Reg.VECTOR_ARGUMENTS.size(); i++) {
            builder.store(area, INTEGER_AREA_SIZE + i * VECTOR_SIZE, function.newParameter(Type.F64X2), Access.ANY);
        }
        return area;
    }

    /// Sets `gp_offset`, `fp_offset`, `overflow_arg_area` and `reg_save_area` (System V x86-64 ABI, section 3.5.7).
    private static void fillList(Instruction start, ArgumentPlaces fixed, Slot saveArea) {
        Builder builder = Builder.before(start);
        Value list = start.operand(0);
        RegisterSequence named = fixed.registers();
        Value overflow = builder.offset(Frame.of(builder.function()).incoming(), fixed.stackSize());
        builder.store(list, 0, Constant.i32(named.integerCount() * Frame.WORD), Access.ANY);
        builder.store(list, 4, Constant.i32(INTEGER_AREA_SIZE + named.vectorCount() * VECTOR_SIZE), Access.ANY);
        builder.store(list, 8, overflow, Access.ANY);
        builder.store(list, 16, saveArea, Access.ANY);
        start.remove();
    }

    private static Builder atEntry(Function function) {
        return Builder.before(function.entry().firstAfterPhis());
    }
}
