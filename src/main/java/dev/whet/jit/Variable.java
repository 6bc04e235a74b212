package dev.whet.jit;

import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;

/// A local variable of a [FunctionBuilder], which can be assigned any number of times. It becomes registers and phis.
public final class Variable {
    private final FunctionBuilder owner;
    private final Register register;

    Variable(FunctionBuilder owner, Register register) {
        this.owner = owner;
        this.register = register;
    }

    /// The type of its first value, which every later one must have.
    public Type type() {
        return register.type();
    }

    /// The value that it holds at this point. Later assignments do not change that value.
    public Value get() {
        return owner.read(register);
    }

    /// Assigns it at this point.
    public void set(Value value) {
        owner.write(register, value);
    }
}
