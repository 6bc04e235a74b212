package dev.whet.codegen.alloc;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One SSA value, together with the copies of it, which need no place of their own.
final class Variable {
    static final int NOWHERE = -1;

    final Register register;
    /// Its index among the function's variables.
    final int number;
    /// The block that defines it.
    final Block home;

    final Segments segments = new Segments();
    /// The constant or address that this is a copy of, if it can be made again instead of being kept.
    final @Nullable Value constant;
    /// The widest type that it is read as.
    Type type;

    Web web;
    /// The first point at which it has a value.
    int definedAt = NOWHERE;
    /// Whether it is live across a call that returns twice, and so lives in a slot of its own.
    boolean survivesLongjmp;
    /// For a phi, what arrives along each edge.
    List<PhiInput> inputs = List.of();
    /// Whether it is copied to its slot as soon as it has a value.
    boolean isStoredAtDefinition;
    /// Its index in its web.
    int index;

    @SuppressWarnings("NullAway.Init") // The web is set as soon as the variable exists.
    Variable(Register register, int number, Block home, @Nullable Value constant) {
        this.number = number;
        this.home = home;
        this.register = register;
        this.constant = constant;
        this.type = register.type();
    }

    /// The value that a phi takes along one edge: a variable, or else a constant.
    record PhiInput(Edge edge, @Nullable Variable variable, Value value) {}
}
