package dev.whet.target.x64.lower;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.cpu.Processor;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.Linking;
import java.util.ArrayList;
import java.util.List;

/// Rewrites each operation that baseline x86-64 has no instruction for in terms of those that it has.
///
/// It runs after [LowerStackArguments], and no optimization may follow: some expansions rely on what the processor does
/// where the IR promises only poison.
public final class Legalize implements Pass {
    private static final int MAX_INLINE_COPY = 256;

    private final Processor processor;

    public Legalize(Processor processor) {
        this.processor = processor;
    }

    @Override
    public void run(Function function, PassContext context) {
        ExpandVectors.run(function, context.costs());
        alignSlots(function);
        List<Instruction> selects = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                splitDistantAddresses(instruction);
                if (!instruction.type().isVector()) expand(instruction);
            }
            // Going backwards, each split of the block moves only the code up to the next select.
            for (Instruction instruction = block.last(); instruction != null; instruction = instruction.previous()) {
                if (instruction.op() == Op.SELECT && needsBranch(instruction)) selects.add(instruction);
            }
        }
        for (Instruction select : selects) {
            branchAround(select);
        }
    }

    private void expand(Instruction instruction) {
        switch (instruction.op()) {
            case SDIV, SREM, UDIV, UREM -> Expansions.widenDivision(instruction);
            case SMULH, UMULH -> Expansions.widenHighProduct(instruction);
            case POPCOUNT -> {
                if (!processor.has(Feature.POPCNT) || instruction.type().bits() < Integer.SIZE)
                    Expansions.countBits(instruction);
            }
            case UITOF -> Expansions.fromUnsigned(instruction);
            case FTOUI -> Expansions.toUnsigned(instruction);
            case MEMCOPY -> copyMemory(instruction);
            case MEMMOVE -> callLibrary(instruction, "memmove");
            case MEMSET -> {
                instruction.setOperand(1, Builder.before(instruction).resize(instruction.operand(1), Type.I32, false));
                callLibrary(instruction, "memset");
            }
            case ALLOCA -> growFrame(instruction);
            case FRAME_POINTER -> findFramePointer(instruction);
            case STACK_RESTORE -> Frame.of(instruction.block().function()).allowGrowth();
            default -> {}
        }
    }

    /// A slot that needs more alignment than the frame has becomes an aligned address within a larger slot.
    private static void alignSlots(Function function) {
        for (Slot slot : List.copyOf(function.slots())) {
            if (slot.alignment() <= Frame.ALIGNMENT || !slot.isUsed()) continue;
            int spare = slot.alignment() - Frame.ALIGNMENT;
            int size = Math.clamp((long) slot.size() + spare, 0, Integer.MAX_VALUE);
            Slot larger = function.newSlotLike(slot, size, Frame.ALIGNMENT);
            Builder builder = Builder.before(function.entry().firstAfterPhis());
            slot.replaceUsesWith(alignDown(builder, builder.offset(larger, spare), slot.alignment()));
        }
    }

    /// Moves `rsp` down. The arguments for callees stay at the bottom, so the new memory lies above them.
    private static void growFrame(Instruction alloca) {
        Builder builder = Builder.before(alloca);
        Frame frame = Frame.of(builder.function());
        frame.allowGrowth();
        Value top = builder.offset(builder.emit(Op.STACK_SAVE, Type.PTR).result(), frame.outgoingSize());
        Value lowered = builder.binary(Op.SUB, builder.bitcast(top, Type.I64), alloca.operand(0));
        Value start = alignDown(builder, lowered, Math.max(alloca.immediate(), Frame.ALIGNMENT));
        builder.emit(Op.STACK_RESTORE, Type.VOID, builder.offset(start, -frame.outgoingSize()));
        alloca.replaceWith(start);
    }

    private static void findFramePointer(Instruction query) {
        Frame frame = Frame.of(query.block().function());
        frame.keepFramePointer();
        query.replaceWith(Builder.before(query).offset(frame.incoming(), -2L * Frame.WORD));
    }

    static Value alignDown(Builder builder, Value address, int alignment) {
        return builder.bitcast(builder.binary(Op.AND, builder.bitcast(address, Type.I64), -alignment), Type.PTR);
    }

    /// Small copies are still here if they pass arguments, or if nothing has been optimized.
    private static void copyMemory(Instruction copy) {
        if (!(copy.operand(2) instanceof Constant size) || size.low() < 0 || size.low() > MAX_INLINE_COPY) {
            callLibrary(copy, "memcpy");
            return;
        }
        Builder builder = Builder.before(copy);
        for (int offset = 0; offset < size.low(); ) {
            int left = (int) size.low() - offset;
            Type piece = left >= Type.I64X2.bytes() ? Type.I64X2 : Type.integer(Integer.highestOneBit(left));
            Value contents =
                    builder.load(piece, copy.operand(1), offset, Access.ANY).result();
            builder.store(copy.operand(0), offset, contents, Access.ANY);
            offset += piece.bytes();
        }
        copy.remove();
    }

    private static void callLibrary(Instruction instruction, String name) {
        Builder.before(instruction).callLibrary(name, Type.VOID, instruction.operands());
        instruction.remove();
    }

    private static void splitDistantAddresses(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (!(instruction.operand(i) instanceof Address address) || Linking.isSmallOffset(address.offset()))
                continue;
            if (address.symbol() instanceof Global global && global.isThreadLocal()) continue;
            Instruction reader =
                    instruction.isPhi() ? instruction.use(i).block().terminator() : instruction;
            instruction.setOperand(
                    i,
                    Builder.before(reader)
                            .binary(Op.PTRADD, address.symbol().address(), Constant.i64(address.offset())));
        }
    }

    /// Integers have `cmov`, and SSE numbers can be chosen by a mask if a comparison of their own type made it.
    private static boolean needsBranch(Instruction select) {
        Type type = select.type();
        if (type.isIntegerOrPointer()) return false;
        Instruction comparison = select.operand(0).definition();
        return type == Type.F80
                || comparison == null
                || !comparison.op().isComparison()
                || comparison.operand(0).type() != type;
    }

    private static void branchAround(Instruction select) {
        Block head = select.block();
        Block join = head.splitBefore(select);
        Block otherwise = head.function().newBlock();
        Builder builder = new Builder(head);
        builder.setPosition(select.position());
        builder.branch(select.operand(0), join, otherwise);
        builder.moveToEnd(otherwise);
        builder.jump(join);
        select.become(Op.PHI, select.operand(1), select.operand(2));
    }
}
