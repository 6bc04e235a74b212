package dev.whet.jit;

import dev.whet.ir.Module;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.source.Suggestions;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Compiled code and its data, in this process's memory. It lives in the arena that it was compiled into: once that is
/// closed, every handle, implementation and segment from it throws `IllegalStateException`.
///
/// A method that is given a name or a type that does not fit throws `IllegalArgumentException`.
@SuppressWarnings("restricted")
public final class NativeModule implements SymbolLookup {
    sealed interface Export {
        long offset();
    }

    /// @param stub the offset of the way in from Java
    record Routine(long offset, long stub, Signature signature) implements Export {}

    record Variable(long offset, long size, boolean isConstant) implements Export {}

    private final MemorySegment memory;
    private final Map<String, Export> exports;
    private final List<MemorySegment> borrowed;
    private final Residence residence;
    private final Module.Rounding rounding;

    NativeModule(
            MemorySegment memory,
            Map<String, Export> exports,
            List<MemorySegment> borrowed,
            Residence residence,
            Module.Rounding rounding) {
        this.memory = memory;
        this.exports = exports;
        this.borrowed = borrowed;
        this.residence = residence;
        this.rounding = rounding;
    }

    /// The function called `name`, with `byte`, `short`, `int`, `long`, `float` and `double` for its numbers and
    /// `MemorySegment` for its pointers.
    public MethodHandle handle(String name) {
        return handle(
                name, Carriers.descriptor(Carriers.usualType(name, routine(name).signature())));
    }

    /// The function called `name`, described as for [Linker#downcallHandle]. This is the way to pass structures by
    /// value, to call a variadic function and to capture `errno`.
    public MethodHandle handle(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        Routine routine = routine(name);
        if (!Carriers.fits(descriptor, routine.signature())) {
            throw new IllegalArgumentException("'" + name + "' is " + Carriers.spell(routine.signature())
                    + ", which does not fit " + descriptor.toMethodType());
        }
        // The function ignores extra arguments, but passing a segment holds its arena open for the call.
        FunctionDescriptor extended = descriptor.appendArgumentLayouts(
                Collections.nCopies(borrowed.size(), ValueLayout.ADDRESS).toArray(new MemoryLayout[0]));
        MethodHandle call = Linker.nativeLinker().downcallHandle(memory.asSlice(routine.stub(), 0), extended, options);
        int ownParameters = call.type().parameterCount() - borrowed.size();
        return Boundary.fromJava(MethodHandles.insertArguments(call, ownParameters, borrowed.toArray()));
    }

    /// The function called `name`, as the one abstract method of `type`.
    public <T> T function(String name, Class<T> type) {
        Handles.onlyMethod(type);
        return Implementations.of(type, method -> handle(name, Handles.typeOf(method)));
    }

    /// An implementation of `type` in which each abstract method calls the function that has its name.
    public <T> T implement(Class<T> type) {
        return Implementations.of(type, method -> handle(method.getName(), Handles.typeOf(method)));
    }

    /// The memory of the global variable called `name`. A constant's is read-only.
    public MemorySegment variable(String name) {
        if (!(export(name) instanceof Variable variable)) {
            throw new IllegalArgumentException("'" + name + "' is a function, not a variable");
        }
        MemorySegment contents = memory.asSlice(variable.offset(), variable.size());
        return variable.isConstant() ? contents.asReadOnly() : contents;
    }

    /// The address of a function or a variable, to pass to native code.
    @Override
    public Optional<MemorySegment> find(String name) {
        return Optional.ofNullable(exports.get(name)).map(export -> memory.asSlice(export.offset(), 0));
    }

    /// The names of the functions and variables that are not `static` or `internal`.
    public Set<String> names() {
        return Collections.unmodifiableSet(exports.keySet());
    }

    boolean isOpen() {
        return memory.scope().isAlive();
    }

    List<MemorySegment> borrowed() {
        return borrowed;
    }

    Residence residence() {
        return residence;
    }

    Module.Rounding rounding() {
        return rounding;
    }

    @Nullable
    Signature signatureOf(String name) {
        return exports.get(name) instanceof Routine routine ? routine.signature() : null;
    }

    /// As a `boolean`, an `i32` is true unless it is zero, where the linker would read only its low byte.
    private MethodHandle handle(String name, MethodType type) {
        if (type.returnType() != boolean.class || routine(name).signature().result() != Type.I32) {
            return handle(name, Carriers.descriptor(type));
        }
        return MethodHandles.filterReturnValue(
                handle(name, type.changeReturnType(int.class)),
                Handles.findStatic(MethodHandles.lookup(), "isTrue", boolean.class, int.class));
    }

    static boolean isTrue(int value) {
        return value != 0;
    }

    private Routine routine(String name) {
        if (export(name) instanceof Routine routine) return routine;
        throw new IllegalArgumentException("'" + name + "' is a variable, not a function");
    }

    private Export export(String name) {
        Export export = exports.get(name);
        if (export != null) return export;
        String nearest = Suggestions.nearest(name, List.copyOf(exports.keySet()));
        throw new IllegalArgumentException(
                "the module exports no '" + name + "'" + (nearest == null ? "" : "; did you mean '" + nearest + "'?"));
    }
}
