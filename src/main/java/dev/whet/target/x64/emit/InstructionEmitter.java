package dev.whet.target.x64.emit;

import dev.whet.codegen.object.RelocationKind;
import dev.whet.ir.Address;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.asm.Operand;
import dev.whet.target.x64.asm.Operand.Callee;
import dev.whet.target.x64.asm.Operand.Immediate;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Linked;
import dev.whet.target.x64.asm.Operand.ThreadWord;
import dev.whet.target.x64.isa.InlineCode;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;

/// Emits every instruction that does not go to another block, and spells out the pseudo-instructions.
final class InstructionEmitter {
    private static final Operand RDX = new InRegister(Reg.RDX);
    private static final Operand RSP = new InRegister(Reg.RSP);

    private final Operands operands;
    private final MoveEmitter moves;
    private final FrameEmitter frame;
    private final Assembler out;
    private int inlineCount;

    InstructionEmitter(Function function, Operands operands, FrameEmitter frame, Assembler out) {
        this.operands = operands;
        this.moves = new MoveEmitter(function.module(), operands, out);
        this.frame = frame;
        this.out = out;
    }

    void emit(Instruction instruction) {
        if (instruction.opcode() instanceof X64 opcode) real(instruction, opcode);
        else if (instruction.opcode() instanceof Pseudo opcode) pseudo(instruction, opcode);
        else if (instruction.opcode() instanceof InlineCode code) inline(instruction, code);
        else if (instruction.op() == Op.COPY) moves.emit(instruction.result(), instruction.operand(0));
        else if (instruction.op() == Op.TRAP) out.instruction(X64.UD2, Type.VOID);
        else throw new IllegalStateException(instruction + " was not selected");
    }

    private void inline(Instruction instruction, InlineCode code) {
        new AsmEmitter(instruction, code, operands, inlineCount++).emit(out);
    }

    private void real(Instruction instruction, X64 opcode) {
        Mode mode = Mode.of(instruction);
        int first = instruction.hasResult() && !opcode.shape().isTied() ? 1 : 0;
        Operand[] all = new Operand[first + Mode.operandCount(instruction)];
        if (first == 1) all[0] = operands.of(instruction.result());
        for (int i = first; i < all.length; i++) {
            all[i] = operands.of(instruction, i - first);
        }
        if (opcode.mergesIntoDestination() && !mode.type().isVector() && !isSameRegister(all[0], all[1])) {
            out.instruction(X64.XORPS, Type.F32X4, all[0], all[0]);
        }
        out.instruction(opcode, mode.type(), mode.condition(), all);
    }

    private static boolean isSameRegister(Operand first, Operand second) {
        return first instanceof InRegister(Reg one) && second instanceof InRegister(Reg other) && one == other;
    }

    private void pseudo(Instruction instruction, Pseudo opcode) {
        switch (opcode) {
            case RESULT_IN -> {}
            case SIGNED_DIVIDE -> {
                out.instruction(Mode.of(instruction).type() == Type.I64 ? X64.CQTO : X64.CLTD, Type.VOID);
                onSecondOperand(X64.IDIV, instruction);
            }
            case UNSIGNED_DIVIDE -> {
                out.instruction(X64.XOR, Type.I32, RDX, RDX);
                onSecondOperand(X64.DIV, instruction);
            }
            case SIGNED_MULTIPLY_HIGH -> onSecondOperand(X64.IMUL_WIDE, instruction);
            case UNSIGNED_MULTIPLY_HIGH -> onSecondOperand(X64.MUL_WIDE, instruction);
            case COMPARE_AND_SWAP ->
                out.instruction(
                        X64.LOCK_CMPXCHG,
                        Mode.of(instruction).type(),
                        operands.of(instruction, 0),
                        operands.of(instruction, 1));
            case TRUTH -> {
                out.instruction(X64.SET, Type.I8, Mode.of(instruction).condition(), result(instruction));
                out.instruction(X64.MOVZB, Type.I32, result(instruction), result(instruction));
            }
            case CLEAR -> out.instruction(X64.XOR, Type.I32, result(instruction), result(instruction));
            case READ_STACK_POINTER -> out.instruction(X64.MOV, Type.I64, result(instruction), RSP);
            case WRITE_STACK_POINTER -> frame.moveStackTo(operands.of(instruction, 0));
            case STATIC_THREAD_ADDRESS -> staticThreadAddress(instruction, symbolAt(instruction, 0));
            case DYNAMIC_THREAD_ADDRESS -> dynamicThreadAddress(symbolAt(instruction, 0), symbolAt(instruction, 1));
            case PROLOGUE -> frame.prologue();
            case CALL -> out.instruction(X64.CALL, Type.PTR, callee(instruction));
            case VARIADIC_CALL -> variadicCall(instruction);
            case TAIL_CALL -> {
                frame.epilogue();
                out.instruction(X64.JMP, Type.PTR, callee(instruction));
            }
            case RETURN -> {
                frame.epilogue();
                out.instruction(X64.RET, Type.VOID);
            }
            case JUMP_INDIRECT -> out.instruction(X64.JMP, Type.PTR, operands.of(instruction, 0));
            case JUMP_TABLE -> out.instruction(X64.JMP, Type.PTR, operands.of(instruction.operand(0)));
            case BRANCH -> throw new IllegalStateException("a branch depends on the layout");
        }
    }

    private void onSecondOperand(X64 opcode, Instruction instruction) {
        out.instruction(opcode, Mode.of(instruction).type(), operands.of(instruction, 1));
    }

    private Operand result(Instruction instruction) {
        return operands.of(instruction.result());
    }

    private static Symbol symbolAt(Instruction instruction, int position) {
        return ((Address) instruction.operand(position)).symbol();
    }

    private Operand callee(Instruction call) {
        boolean direct = call.operand(0) instanceof Address && !Mode.of(call).hasMemory();
        return direct ? new Callee(symbolAt(call, 0).name()) : operands.of(call, 0);
    }

    private void variadicCall(Instruction call) {
        int vectors = 0;
        for (int i = 1; i < Mode.operandCount(call); i++) {
            if (!call.operand(i).type().isIntegerOrPointer()) vectors++;
        }
        Operand rax = new InRegister(Reg.RAX);
        if (vectors == 0) out.instruction(X64.XOR, Type.I32, rax, rax);
        else out.instruction(X64.MOV, Type.I32, rax, new Immediate(vectors));
        out.instruction(X64.CALL, Type.PTR, callee(call));
    }

    /// The local-exec and initial-exec models of Drepper's "ELF Handling For Thread-Local Storage".
    private void staticThreadAddress(Instruction instruction, Symbol variable) {
        Register result = instruction.result();
        Operand to = operands.of(result);
        if (variable.isDefined() && !instruction.block().function().module().isSharedLibrary()) {
            Operand place =
                    new Linked(operands.registerOf(result), RelocationKind.THREAD_OFFSET_32, variable.name(), 0);
            out.instruction(X64.MOV, Type.I64, to, new ThreadWord(0));
            out.instruction(X64.LEA, Type.I64, to, place);
        } else {
            Operand offset = new Linked(null, RelocationKind.THREAD_OFFSET_SLOT_32, variable.name(), 0);
            out.instruction(X64.MOV, Type.I64, to, offset);
            out.instruction(X64.ADD, Type.I64, to, new ThreadWord(0));
        }
    }

    /// The general-dynamic model. The idle prefixes make room for the faster code that a linker may put here.
    private void dynamicThreadAddress(Symbol variable, Symbol finder) {
        Operand argument = new Linked(null, RelocationKind.THREAD_DYNAMIC_32, variable.name(), 0);
        out.instruction(X64.DATA16, Type.VOID);
        out.instruction(X64.LEA, Type.I64, new InRegister(Reg.RDI), argument);
        out.instruction(X64.DATA16, Type.VOID);
        out.instruction(X64.DATA16, Type.VOID);
        out.instruction(X64.REX64, Type.VOID);
        out.instruction(X64.CALL, Type.PTR, new Callee(finder.name()));
    }
}
