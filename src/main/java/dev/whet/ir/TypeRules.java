package dev.whet.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What each opcode asks of its operands, result, flags, detail and successors.
final class TypeRules {
    private final Instruction instruction;
    private final Op op;
    private final Type type;

    private TypeRules(Instruction instruction) {
        this.instruction = instruction;
        this.op = instruction.op();
        this.type = instruction.type();
    }

    static void check(Instruction instruction) {
        TypeRules rules = new TypeRules(instruction);
        rules.checkShape();
        if (rules.op.isHighLevel()) rules.checkHighLevel();
        else if (rules.op.isConversion()) rules.checkConversion();
        else if (rules.op.isComparison()) rules.checkComparison();
        else if (rules.op.isTerminator()) rules.checkTerminator();
        else if (rules.op.hasSideEffects()) rules.checkEffect();
        else rules.checkValue();
    }

    static @Nullable String problemWith(Signature signature) {
        List<Signature.Parameter> parameters = signature.parameters();
        for (Signature.Parameter parameter : parameters) {
            if (parameter.type() == Type.VOID) return "a parameter cannot be void";
        }
        for (int i = signature.fixedCount(); signature.isVariadic() && i < parameters.size(); i++) {
            if (parameters.get(i).type().isWide()) return "a wide vector cannot come after '...'";
        }
        if (signature.fixedCount() > parameters.size()) return "there are fewer parameters than come before '...'";
        if (signature.returnedAggregate() == null) return null;
        boolean hasDestination = !parameters.isEmpty()
                && parameters.getFirst().type() == Type.PTR
                && parameters.getFirst().byValue() == null;
        return hasDestination && signature.results().isEmpty()
                ? null
                : "to return an aggregate, the first parameter must be a ptr to the memory for it";
    }

    private void checkShape() {
        if (op.arity() != Op.ANY_ARITY) operandCount(op.arity());
        for (Flag flag : Flag.values()) {
            require(!instruction.has(flag) || allows(flag), "cannot have that flag");
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            boolean threadLocal =
                    instruction.operand(i) instanceof Address address && Verifier.isThreadLocal(address.symbol());
            if (op == Op.THREAD_ADDRESS) require(threadLocal, "needs a thread-local global");
            else require(!threadLocal, "cannot use a thread-local global; take its 'thread_address'");
        }
    }

    private boolean allows(Flag flag) {
        return switch (flag) {
            case NO_SIGNED_WRAP -> op == Op.ADD || op == Op.SUB || op == Op.MUL || op == Op.NEG || op == Op.SHL;
            case EXACT -> op == Op.SDIV || op == Op.UDIV || op == Op.ASHR || op == Op.LSHR;
            case VOLATILE, ATOMIC -> op.readsMemory() || op.writesMemory();
            case ACQ_REL -> op == Op.FENCE || (op == Op.STORE && instruction.has(Flag.ATOMIC));
            case RETURNS_TWICE, TAIL -> op == Op.CALL;
        };
    }

    private void checkValue() {
        require(instruction.hasResult(), "needs a result");
        switch (op) {
            case COPY, PHI, OPAQUE -> uniform(true, "any type");
            case IS_CONSTANT -> uniform(type == Type.I64, "i64");
            case FADD, FSUB, FMUL, FDIV, FNEG, FABS, FSQRT ->
                uniform(type.lane().isFloat(), "floating-point types");
            case SMULH, UMULH, CLZ, CTZ -> uniform(type == Type.I32 || type == Type.I64, "i32 and i64");
            case SELECT -> {
                require(operandType(0).isInteger(), "needs an integer as its condition");
                operands(type, operandType(0), type, type);
            }
            case PTRADD -> operands(Type.PTR, Type.PTR, Type.I64);
            case THREAD_ADDRESS -> operands(Type.PTR, Type.PTR);
            case SPLAT -> {
                require(type.isVector(), "gives a vector");
                operands(type, type.lane());
            }
            case EXTRACT_LANE -> {
                checkLane(operandType(0));
                operands(operandType(0).lane(), operandType(0));
            }
            case INSERT_LANE -> {
                checkLane(type);
                operands(type, type, type.lane());
            }
            case SHUFFLE -> {
                require(type.isVector() && !type.isWide(), "works on vectors of 16 bytes");
                operands(type, type, type, Type.I8X16);
            }
            case MASK_EQ, MASK_GT, MIN, MAX -> uniform(type.isVector(), "vectors");
            case LOW_HALF, HIGH_HALF -> {
                require(operandType(0).isWide(), "needs a wide vector");
                result(operandType(0).half());
            }
            case CONCAT -> {
                require(type.isWide(), "gives a wide vector");
                operands(type, type.half(), type.half());
            }
            case MASK_GE -> uniform(type.isVector() && type.lane().isFloat(), "floating-point vectors");
            case UMIN, UMAX -> uniform(type.isVector() && type.lane().isInteger(), "integer vectors");
            case LOAD -> operands(type, Type.PTR);
            case INTRINSIC -> {
                Intrinsic intrinsic = Intrinsic.of(instruction.immediate());
                operands(intrinsic.result(), intrinsic.operands().toArray(new Type[0]));
            }
            case EXTRA_RESULT -> checkExtraResult();
            case ASM_OUTPUT -> checkAssemblyOutput();
            default -> uniform(type.lane().isInteger(), "integers");
        }
    }

    private void checkHighLevel() {
        switch (op) {
            case LOAD_ELEMENT, STORE_ELEMENT -> {
                require(instruction.operand(0) instanceof Slot, "needs a slot as its array");
                if (op == Op.LOAD_ELEMENT) operands(Type.I32, Type.PTR, Type.I32);
                else operands(Type.VOID, Type.PTR, Type.I32, Type.I32);
            }
            case PRINT_TEXT, FAIL -> {
                result(Type.VOID);
                require(
                        instruction.operand(0) instanceof Address address && address.symbol() instanceof Global,
                        "needs a global");
            }
            case STORE_WORD -> operands(Type.VOID, Type.I32, Type.I32);
            case PRINT, PARAM -> operands(Type.VOID, Type.I32);
            case ARGUMENT -> {
                operands(Type.I32, Type.I32);
                require(
                        instruction.operand(0) instanceof Constant n && n.low() >= 0 && n.low() <= Character.MAX_VALUE,
                        "needs a constant from 0 to 65535");
            }
            default -> uniform(type == Type.I32, "i32");
        }
    }

    private void checkLane(Type vector) {
        require(vector.isVector() && !vector.isWide(), "works on vectors of 128 bits");
        require(instruction.immediate() >= 0 && instruction.immediate() < vector.lanes(), "has no such lane");
    }

    private void checkExtraResult() {
        Instruction call = instruction.previous();
        require(
                call != null
                        && call.op() == Op.CALL
                        && call.hasResult()
                        && call.result().equals(instruction.operand(0))
                        && call.signature().results().size() == 2
                        && call.signature().results().getLast() == type,
                "must directly follow a call whose second result is " + type + ", and name its first");
    }

    private void checkComparison() {
        Type compared = operandType(0);
        if (op.isIntegerComparison()) require(compared.isIntegerOrPointer(), "compares integers or pointers");
        else require(compared.isFloat(), "compares floating-point numbers");
        operands(Type.I32, compared, compared);
    }

    private void checkConversion() {
        Type from = operandType(0).lane();
        Type to = type.lane();
        boolean sameShape = operandType(0).lanes() == type.lanes();
        boolean integers = sameShape && from.isInteger() && to.isInteger();
        boolean lowLanes = (type == Type.F64X2 && operandType(0).lanes() == 4)
                || (operandType(0) == Type.F64X2 && type.lanes() == 4);
        sameShape |= lowLanes && !type.isWide() && !operandType(0).isWide() && op != Op.UITOF && op != Op.FTOUI;
        boolean possible = switch (op) {
            case SEXT, ZEXT -> integers && from.bits() < to.bits();
            case TRUNC -> integers && from.bits() > to.bits();
            case FCONVERT -> sameShape && from.isFloat() && to.isFloat() && from != to;
            case SITOF, UITOF -> sameShape && isWideInteger(from) && to.isFloat();
            case FTOSI, FTOUI -> sameShape && from.isFloat() && isWideInteger(to);
            default -> operandType(0).bits() == type.bits();
        };
        if (!possible) throw problem("cannot convert " + operandType(0) + " to " + type);
    }

    private static boolean isWideInteger(Type type) {
        return type.isInteger() && type.bits() >= Integer.SIZE;
    }

    private void checkEffect() {
        switch (op) {
            case STORE -> operands(Type.VOID, Type.PTR, operandType(1));
            case MEMCOPY, MEMMOVE -> operands(Type.VOID, Type.PTR, Type.PTR, Type.I64);
            case MEMSET -> operands(Type.VOID, Type.PTR, Type.I8, Type.I64);
            case ATOMIC_ADD, ATOMIC_SWAP, ATOMIC_CAS -> {
                require(type.isIntegerOrPointer() && type != Type.I128, "gives a ptr or an integer of up to 64 bits");
                if (op == Op.ATOMIC_CAS) operands(type, Type.PTR, type, type);
                else operands(type, Type.PTR, type);
            }
            case ALLOCA -> {
                require(Integer.bitCount(instruction.immediate()) <= 1, "needs a power of two as its alignment");
                operands(Type.PTR, Type.I64);
            }
            case STACK_SAVE, FRAME_POINTER -> operands(Type.PTR);
            case PREFETCH -> operands(Type.VOID, Type.PTR, Type.I32);
            case STACK_RESTORE -> operands(Type.VOID, Type.PTR);
            case CALL -> checkCall();
            case ASM -> checkAssembly();
            case VA_START -> {
                require(instruction.block().function().signature().isVariadic(), "needs a function with '...'");
                operands(Type.VOID, Type.PTR);
            }
            case VA_ARG -> {
                boolean aggregate = instruction.detail() instanceof Aggregate;
                require(aggregate || instruction.hasResult(), "needs a result or an aggregate");
                if (aggregate) operands(Type.VOID, Type.PTR, Type.PTR);
                else operands(type, Type.PTR);
            }
            default -> result(Type.VOID);
        }
    }

    private void checkAssembly() {
        if (!(instruction.detail() instanceof InlineAssembly assembly)) throw problem("needs a template");
        result(Type.I32);
        int index = 0;
        for (InlineAssembly.Operand operand : assembly.operands()) {
            if (operand.isMemory() && index < instruction.operandCount()) operand(index, Type.PTR);
            if (!operand.isOutput()) index++;
            require(operand.output() != Type.I128, "cannot give an i128");
        }
        operandCount(index);
        for (Value value : instruction.operands()) require(value.type() != Type.I128, "cannot take an i128");
        for (Use use : instruction.result().uses()) {
            require(use.user().op() == Op.ASM_OUTPUT, "has a result that only 'asm_output' may read");
        }
    }

    private void checkAssemblyOutput() {
        Instruction source = instruction.operand(0).definedBy(Op.ASM);
        int number = instruction.immediate();
        require(
                source != null
                        && source.block().equals(instruction.block())
                        && source.detail() instanceof InlineAssembly assembly
                        && number >= 0
                        && number < assembly.operands().size()
                        && assembly.operands().get(number).output() == type,
                "must name an output of type " + type + ", of an 'asm' in the same block");
    }

    private void checkCall() {
        require(instruction.detail() instanceof Signature, "needs a signature");
        Signature signature = instruction.signature();
        String problem = problemWith(signature);
        if (problem != null) throw new InvalidIrException(instruction, problem);
        if (instruction.hasResult()) result(signature.result());
        operandCount(signature.parameters().size() + 1);
        operand(0, Type.PTR);
        for (int i = 0; i < signature.parameters().size(); i++) {
            operand(i + 1, signature.parameters().get(i).type());
        }
    }

    private void checkTerminator() {
        result(Type.VOID);
        switch (op) {
            case JUMP -> successorCount(1);
            case BRANCH -> {
                require(operandType(0).isInteger(), "needs an integer as its condition");
                successorCount(2);
            }
            case SWITCH -> checkSwitch();
            case JUMP_INDIRECT -> {
                operand(0, Type.PTR);
                successorCount(instruction.block().function().labels().size());
            }
            case RETURN -> {
                operands(
                        Type.VOID,
                        instruction.block().function().signature().results().toArray(new Type[0]));
                successorCount(0);
            }
            default -> successorCount(0);
        }
    }

    private void checkSwitch() {
        Type selector = operandType(0);
        int successors = instruction.block().successorCount();
        require(selector == Type.I32 || selector == Type.I64, "selects by an i32 or an i64");
        require(successors > 0 && instruction.detail() instanceof Cases, "needs a default target and cases");
        Cases.Case previous = null;
        for (Cases.Case range : instruction.cases().all()) {
            require(range.low() <= range.high(), "has a range that ends before it starts");
            require(previous == null || previous.high() < range.low(), "has cases that overlap or are out of order");
            require(range.successor() >= 0 && range.successor() < successors, "has a case with no successor");
            require(
                    selector == Type.I64 || (range.low() >= Integer.MIN_VALUE && range.high() <= Integer.MAX_VALUE),
                    "has a case outside i32");
            previous = range;
        }
    }

    private void successorCount(int count) {
        int actual = instruction.block().successorCount();
        if (actual != count)
            throw problem("needs " + count + (count == 1 ? " target" : " targets") + ", not " + actual);
    }

    /// The result and all operands have one type.
    private void uniform(boolean allowed, String description) {
        if (!allowed) throw problem("works on " + description + ", not " + type);
        for (int i = 0; i < instruction.operandCount(); i++) operand(i, type);
    }

    private void operands(Type result, Type... expected) {
        result(result);
        operandCount(expected.length);
        for (int i = 0; i < expected.length; i++) operand(i, expected[i]);
    }

    private void result(Type expected) {
        if (type != expected)
            throw problem(expected == Type.VOID ? "gives no result" : "gives a result of type " + expected);
    }

    private void operandCount(int count) {
        int actual = instruction.operandCount();
        if (actual != count)
            throw problem("needs " + count + (count == 1 ? " operand" : " operands") + ", not " + actual);
    }

    private void operand(int index, Type expected) {
        if (operandType(index) != expected) {
            throw problem("needs " + expected + " as operand " + (index + 1) + ", not " + operandType(index));
        }
    }

    private Type operandType(int index) {
        return instruction.operand(index).type();
    }

    private void require(boolean condition, String complaint) {
        if (!condition) throw problem(complaint);
    }

    private InvalidIrException problem(String complaint) {
        return new InvalidIrException(instruction, "'" + op.mnemonic() + "' " + complaint);
    }
}
