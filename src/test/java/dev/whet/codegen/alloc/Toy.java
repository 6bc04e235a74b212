package dev.whet.codegen.alloc;

import dev.whet.codegen.Constraints;
import dev.whet.codegen.MachineOpcode;
import dev.whet.codegen.RegisterFile;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;

/// A machine with very few registers, and an opcode for each kind of constraint.
enum Toy implements MachineOpcode {
    ARGUMENT(0, true),
    ADD(2, true),
    SUBTRACT(2, true),
    THREE_ADDRESS(2, true),
    EARLY(2, true),
    SHIFT(2, true),
    DIVIDE(2, true),
    REMAINDER(0, true),
    COMPARE(2, false),
    STORE(3, false),
    CALL(3, true),
    RETURN(1, false);

    static final RegisterFile REGISTERS = new RegisterFile() {
        @Override
        public int[] classOf(Type type) {
            return type == Type.F80
                    ? new int[0]
                    : type == Type.F64 ? new int[] {6, 7, 8} : new int[] {0, 1, 2, 3, 4, 5};
        }

        @Override
        public long reserved(Function function) {
            return 0;
        }

        @Override
        public long calleeSaved() {
            return CALLEE_SAVED;
        }

        @Override
        public String name(int register) {
            return "r" + register;
        }
    };

    private static final long CALLEE_SAVED = 0b11_0000;
    private static final long CALLER_SAVED = 0b1_1100_1111;

    final int arity;
    final boolean hasResult;

    Toy(int arity, boolean hasResult) {
        this.arity = arity;
        this.hasResult = hasResult;
    }

    @Override
    public String mnemonic() {
        return name();
    }

    @Override
    public boolean isTerminator() {
        return this == RETURN;
    }

    @Override
    public void constrain(Instruction instruction, Constraints constraints) {
        switch (this) {
            case ARGUMENT -> constraints.joinPrevious().fixResult(instruction.immediate());
            case ADD -> constraints.tie(0).commute(0, 1).allowSlot(1).allowResultSlot();
            case SUBTRACT -> constraints.tie(0).allowSlot(1).allowResultSlot();
            case THREE_ADDRESS -> constraints.prefer(0).commute(0, 1).allowResultSlot();
            case EARLY -> constraints.earlyResult().allowSlot(0);
            case SHIFT -> constraints.tie(0).fix(1, 2).allowResultSlot();
            case DIVIDE -> constraints.fix(0, 0).clobberEarly(0b11).fixResult(0).allowSlot(1);
            case REMAINDER -> constraints.joinPrevious().fixResult(1);
            case COMPARE -> constraints.allowSlot(0).allowSlot(1);
            case CALL -> constraints.fix(1, 1).fix(2, 2).clobber(CALLER_SAVED).fixResult(0);
            case RETURN -> constraints.fix(0, 0);
            case STORE -> {}
        }
    }
}
