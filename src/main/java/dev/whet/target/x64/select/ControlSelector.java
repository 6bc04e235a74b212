package dev.whet.target.x64.select;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Address;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.isa.ControlWords;
import dev.whet.target.x64.isa.JumpTable;
import dev.whet.target.x64.isa.Linking;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.RegisterSequence;
import dev.whet.target.x64.isa.X64;
import org.jspecify.annotations.Nullable;

/// Selects parameters, calls, returns and jumps through addresses. Only arguments that go in registers are left.
final class ControlSelector {
    private final Selection code;
    private final X87Selector x87;
    private int tableCount;

    ControlSelector(Selection code, X87Selector x87) {
        this.code = code;
        this.x87 = x87;
    }

    void receiveParameters() {
        Function function = code.function();
        requireRegistersFor(function.signature(), function.entry().firstAfterPhis());
        code.insertBefore(function.entry().firstAfterPhis());
        RegisterSequence registers = RegisterSequence.forArguments();
        for (Register parameter : function.parameters()) {
            Reg register = registers.next(parameter.type());
            if (parameter.isUsed()) code.define(parameter, code.resultIn(register, parameter.type()));
        }
    }

    /// Selects the module's rounding mode for both floating-point units, if it is not the one that a process starts
    /// with.
    void setRounding() {
        if (code.function().module().rounding() == Module.Rounding.NEAREST) return;
        code.perform(X64.MOV, Type.I32, code.scratch(0), Input.immediate(ControlWords.SSE_TOWARD_ZERO));
        code.perform(X64.LDMXCSR, Type.I32, code.scratch(0));
        code.perform(X64.MOV, Type.I16, code.scratch(0), Input.immediate(ControlWords.X87_TOWARD_ZERO));
        code.perform(X64.FLDCW, Type.F80, code.scratch(0));
    }

    /// Whether this call and the return that directly follows it can be one jump.
    static boolean isTailCall(@Nullable Instruction call) {
        if (call == null || !mayBeTailCall(call)) return false;
        Instruction next = requireNonNull(call.next());
        return next.op() == Op.RETURN && (next.operandCount() == 0 || returnsResult(call, next.operands()));
    }

    /// A variadic call needs `rax`, which holds a tail call's target, and `f80` results have to be taken off the stack.
    static boolean mayBeTailCall(Instruction call) {
        return call.has(Flag.TAIL)
                && !call.signature().isVariadic()
                && call.signature().result() != Type.F80;
    }

    static boolean returnsResult(Instruction call, Value... results) {
        return results.length == 1 && call.hasResult() && results[0].equals(call.result());
    }

    private void requireRegistersFor(Signature signature, Instruction place) {
        if (signature.passesWideVectors() && !code.processor().has(Feature.AVX2))
            throw Selection.withoutWideVectors(place);
    }

    void call(Instruction call) {
        requireRegistersFor(call.signature(), call);
        Instruction next = requireNonNull(call.next());
        boolean tail = isTailCall(call);
        Input[] inputs = new Input[call.operandCount()];
        inputs[0] = callee(call.operand(0), tail);
        for (int i = 1; i < inputs.length; i++) {
            inputs[i] = code.register(call.operand(i));
        }
        if (tail) {
            code.perform(Pseudo.TAIL_CALL, Type.PTR, inputs);
            next.remove();
            return;
        }
        Signature signature = call.signature();
        Instruction extra = next.op() == Op.EXTRA_RESULT ? next : null;
        boolean inRegister = call.hasResult() && call.type() != Type.F80;
        Pseudo opcode = signature.isVariadic() ? Pseudo.VARIADIC_CALL : Pseudo.CALL;
        Instruction machine = code.emit(opcode, Type.PTR, null, inRegister ? call.type() : Type.VOID, inputs);
        machine.set(Flag.RETURNS_TWICE, call.has(Flag.RETURNS_TWICE));
        if (inRegister) {
            code.define(call.result(), machine.result());
            if (extra != null) takeSecondResult(call.type(), extra);
        } else if (signature.result() == Type.F80) {
            popResults(call, extra);
        }
    }

    private Input callee(Value callee, boolean tail) {
        if (callee instanceof Address address && address.offset() == 0) return Input.of(callee);
        return tail ? code.register(callee) : code.registerOrMemory(callee);
    }

    private void takeSecondResult(Type first, Instruction extra) {
        RegisterSequence registers = RegisterSequence.forResults();
        registers.next(first);
        code.replace(extra, code.resultIn(registers.next(extra.type()), extra.type()));
    }

    /// Even a result that nothing uses has to leave the x87 stack.
    private void popResults(Instruction call, @Nullable Instruction extra) {
        Register first = x87.pop();
        if (call.hasResult()) code.define(call.result(), first);
        if (extra != null) code.replace(extra, x87.pop());
        else if (call.signature().results().size() > 1) code.perform(X64.X87_POP, Type.F80);
    }

    void returnFrom(Instruction exit) {
        boolean onStack = exit.operandCount() > 0 && exit.operand(0).type() == Type.F80;
        Input[] inputs = new Input[onStack ? 0 : exit.operandCount()];
        for (int i = exit.operandCount() - 1; i >= 0; i--) {
            if (onStack) x87.push(exit.operand(i));
            else inputs[i] = code.register(exit.operand(i));
        }
        code.perform(Pseudo.RETURN, Type.VOID, inputs);
    }

    void jumpIndirect(Instruction jump) {
        code.perform(Pseudo.JUMP_INDIRECT, Type.PTR, code.registerOrMemory(jump.operand(0)));
    }

    /// The table holds distances from its own start, so it needs no relocation when the program is loaded.
    void jumpThroughTable(Instruction jump) {
        Global table = new Global(Linking.labelPrefix(code.function()) + "table" + tableCount++);
        table.setLinkage(Symbol.Linkage.INTERNAL);
        Input start = code.register(table.address());
        Value index = code.register(jump.operand(0)).value();
        Register distance = code.compute(X64.MOVSL, Type.I64, new Input(start.value(), true, index, Integer.BYTES, 0));
        Register target = code.compute(X64.ADD, Type.I64, Input.of(distance), start);
        code.emit(Pseudo.JUMP_TABLE, Type.PTR, null, Type.VOID, Input.of(target))
                .setDetail(new JumpTable(table, jump.cases()));
    }
}
