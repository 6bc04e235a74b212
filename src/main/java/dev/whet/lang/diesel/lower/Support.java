package dev.whet.lang.diesel.lower;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.RunTimeErrors;
import dev.whet.ir.Signature;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.lang.diesel.tree.Operations;
import dev.whet.source.Sources;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a program needs around its routines: symbols, `main`, input and output, and run-time errors.
final class Support {
    private static final int STANDARD_ERROR = 2;
    private static final int SIGFPE = 8;
    private static final int RLIMIT_STACK = 3;

    /// Linux leaves at least 128 MiB free below the stack.
    private static final long STACK_BYTES = 120L << 20;

    private static final int ARRAY_ALIGNMENT = 16;

    private final Module module;
    private final Sources sources;
    private final Map<String, Integer> uses = new HashMap<>();
    private final Map<String, Address> texts = new HashMap<>();
    private @Nullable Function failure;

    Support(Module module, Sources sources) {
        this.module = module;
        this.sources = sources;
    }

    /// A name that is no other symbol's. DIESEL's names are in upper case here, so they never hide the C library's.
    private String unique(String name) {
        int use = uses.merge(name, 1, Integer::sum);
        return use == 1 ? name : name + "." + use;
    }

    Function declare(Subprogram routine) {
        Type[] parameters = new Type[routine.parameters().size()];
        Arrays.setAll(
                parameters, i -> Operations.irType(routine.parameters().get(i).type()));
        Function function = internal(routine.name(), Signature.of(Operations.irType(routine.type()), parameters));
        function.setPosition(routine.position());
        return function;
    }

    private Function internal(String name, Signature signature) {
        Function function = module.addFunction(unique("diesel." + name), signature);
        function.setLinkage(Symbol.Linkage.INTERNAL);
        return function;
    }

    /// Static storage, zero at first.
    Address storage(Datum variable, long bytes) {
        Global global = module.add(new Global(unique(variable.owner().name() + "." + variable.name())));
        global.setLinkage(Symbol.Linkage.INTERNAL);
        global.setAlignment(bytes > Variables.WORD ? ARRAY_ALIGNMENT : Variables.WORD);
        global.define(bytes, new byte[0], List.of());
        return global.address();
    }

    /// @param growsStack whether to ask for a stack that holds deep recursion; if the system refuses, the usual one
    /// stays
    void defineMain(Function program, boolean growsStack) {
        var builder =
                new Builder(module.addFunction("main", Signature.of(Type.I32)).define());
        builder.setPosition(program.position());
        if (growsStack) {
            Value limits = builder.function().newSlot(2 * Long.BYTES, Long.BYTES, "limits");
            builder.callLibrary("getrlimit", Type.I32, Constant.i32(RLIMIT_STACK), limits);
            builder.store(limits, 0, Constant.i64(STACK_BYTES), Access.ANY);
            builder.callLibrary("setrlimit", Type.I32, Constant.i32(RLIMIT_STACK), limits);
        }
        builder.call(program.signature(), program.address());
        builder.returnWith(Constant.i32(0));
    }

    static Value read(Builder builder) {
        return builder.convert(
                Op.SEXT,
                Type.I64,
                builder.callLibrary("getchar_unlocked", Type.I32).result());
    }

    static void write(Builder builder, Value character) {
        builder.callLibrary("putchar_unlocked", Type.I32, builder.convert(Op.TRUNC, Type.I32, character));
    }

    Value allocate(Builder builder, Datum array, long bytes) {
        Register memory = builder.callLibrary("calloc", Type.PTR, Constant.i64(bytes), Constant.i64(1))
                .result();
        builder.setPosition(array.position());
        failIf(builder, builder.binary(Op.EQ, memory, 0), RunTimeErrors.NO_MEMORY, Constant.i64(0), 0);
        return memory;
    }

    void checkIndex(Builder builder, Datum array, Value index) {
        String range = array.length() == 0 ? "has no elements" : "goes from 0 to " + (array.length() - 1);
        String message = "index %ld is out of range: '" + array.spelling() + "' " + range;
        failIf(builder, builder.binary(Op.UGE, index, array.length()), message, index, 0);
    }

    /// Makes a division trap wherever the machine's would, which the IR's need not. One test passes all divisors but 0
    /// and -1.
    void checkDivision(Builder builder, Value dividend, Value divisor) {
        if (divisor instanceof Constant constant && !constant.is(0) && !constant.is(-1)) return;
        Block onward = enterUnlikely(builder, builder.binary(Op.ULE, builder.binary(Op.ADD, divisor, 1), 1));
        failIf(builder, builder.binary(Op.EQ, divisor, 0), RunTimeErrors.DIVISION_BY_ZERO, divisor, SIGFPE);
        Value overflows = builder.binary(Op.EQ, dividend, Long.MIN_VALUE);
        failIf(builder, overflows, "%ld divided by -1 is too large", dividend, SIGFPE);
        builder.jump(onward);
        builder.moveToEnd(onward);
    }

    /// Leaves the builder where the condition holds, and returns the block for where it does not.
    private static Block enterUnlikely(Builder builder, Value condition) {
        Block rare = builder.function().newBlock();
        Block onward = builder.function().newBlock();
        builder.branch(condition, rare, onward);
        builder.block().outEdge(0).setUnlikely(true);
        builder.moveToEnd(rare);
        return onward;
    }

    /// @param format for `printf`, which is given `number`
    /// @param signal what ends the program, or 0 for exit status 1
    private void failIf(Builder builder, Value condition, String format, Value number, int signal) {
        Block onward = enterUnlikely(builder, condition);
        int position = builder.position();
        String place = sources.contains(position) ? sources.locate(position).toString() : module.name();
        Address message = texts.computeIfAbsent(
                place.replace("%", "%%") + ": error: " + format + "\n",
                text -> module.addText(unique("diesel.text"), text));
        if (failure == null) failure = defineFailure();
        builder.call(failure.signature(), failure.address(), message, number, Constant.i32(signal));
        builder.emit(Op.UNREACHABLE, Type.VOID);
        builder.moveToEnd(onward);
    }

    private Function defineFailure() {
        Function function = internal("fail", Signature.of(Type.VOID, Type.PTR, Type.I64, Type.I32));
        function.add(Function.Attribute.NO_RETURN);
        function.add(Function.Attribute.NO_INLINE);
        function.add(Function.Attribute.COLD);
        var builder = new Builder(function.define());
        List<Register> parameters = function.parameters();
        builder.callLibrary("fflush", Type.I32, Constant.zero(Type.PTR));
        builder.call(
                dprintf(Type.I32, Type.PTR, Type.I64),
                module.libraryFunction("dprintf", dprintf(Type.I32, Type.PTR)),
                Constant.i32(STANDARD_ERROR),
                parameters.get(0),
                parameters.get(1));
        builder.callLibrary("raise", Type.I32, parameters.get(2));
        builder.callLibrary("exit", Type.VOID, Constant.i32(1));
        builder.emit(Op.UNREACHABLE, Type.VOID);
        return function;
    }

    private static Signature dprintf(Type... parameters) {
        return new Signature(
                List.of(Type.I32), null, Signature.of(Type.I32, parameters).parameters(), 2);
    }
}
