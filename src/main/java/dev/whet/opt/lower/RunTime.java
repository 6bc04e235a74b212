package dev.whet.opt.lower;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Slot;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// Adds private data and functions to a module, for code that a pass puts there.
public final class RunTime {
    private static final String PREFIX = "whet.";
    private static final int STANDARD_ERROR = 2;
    private static final int PAGE_BITS = 16;
    private static final int RLIMIT_STACK = 3;
    /// Linux leaves at least 128 MiB free below the stack.
    private static final long STACK_BYTES = 120L << 20;

    private final Module module;
    private final Map<String, Address> texts = new HashMap<>();
    private final Map<String, Function> functions = new HashMap<>();
    private int names;

    public RunTime(Module module) {
        this.module = module;
    }

    private String unusedName(String stem) {
        String name = PREFIX + stem;
        while (module.find(name) != null) {
            name = PREFIX + stem + "." + ++names;
        }
        return name;
    }

    /// New storage, zero at first.
    public Address variable(String name, int bytes) {
        Global global = module.add(new Global(unusedName(name)));
        global.setLinkage(Symbol.Linkage.INTERNAL);
        global.setAlignment(Long.BYTES);
        global.define(bytes, new byte[0], List.of());
        return global.address();
    }

    Address text(String text) {
        return texts.computeIfAbsent(text, _ -> module.addText(unusedName("text"), text));
    }

    /// Starts a new function.
    public Builder define(String name, Signature signature) {
        Function function = module.addFunction(unusedName(name), signature);
        function.setLinkage(Symbol.Linkage.INTERNAL);
        return new Builder(function.define());
    }

    public void printf(Builder builder, String format, Value value) {
        callVariadic(builder, "printf", 1, text(format), value);
    }

    private Register callVariadic(Builder builder, String name, int fixed, Value... arguments) {
        List<Signature.Parameter> parameters = new ArrayList<>();
        for (Value argument : arguments) {
            parameters.add(Signature.Parameter.of(argument.type()));
        }
        List<Type> results = List.of(Type.I32);
        Address callee =
                module.libraryFunction(name, new Signature(results, null, parameters.subList(0, fixed), fixed));
        return builder.call(new Signature(results, null, parameters, fixed), callee, arguments)
                .result();
    }

    /// Calls a function whose body `definition` writes the first time that it is wanted.
    private Instruction call(
            Builder builder, String name, Signature signature, Consumer<Builder> definition, Value... arguments) {
        Function function = functions.get(name);
        if (function == null) {
            Builder body = define(name, signature);
            function = body.function();
            functions.put(name, function);
            definition.accept(body);
        }
        return builder.call(signature, function.address(), arguments);
    }

    /// Ends the program with status 1, after what it has printed, with a message that may mention `number`.
    void fail(Builder builder, Value format, Value number) {
        call(builder, "fail", Signature.of(Type.VOID, Type.PTR, Type.I32), this::defineFail, format, number);
    }

    /// Fails if the condition holds. The builder must be at the end of its block, and is left where the program goes
    /// on.
    void failIf(Builder builder, Value condition, Value format, Value number) {
        Block failure = builder.function().newBlock();
        Block onward = builder.function().newBlock();
        builder.branch(condition, failure, onward);
        builder.block().outEdge(0).setUnlikely(true);
        builder.moveToEnd(failure);
        fail(builder, format, number);
        builder.emit(Op.UNREACHABLE, Type.VOID);
        builder.moveToEnd(onward);
    }

    private void defineFail(Builder builder) {
        Function function = builder.function();
        function.add(Function.Attribute.NO_RETURN);
        function.add(Function.Attribute.NO_INLINE);
        function.add(Function.Attribute.COLD);
        builder.callLibrary("fflush", Type.I32, Constant.zero(Type.PTR));
        callVariadic(
                builder,
                "dprintf",
                2,
                Constant.i32(STANDARD_ERROR),
                function.parameters().get(0),
                function.parameters().get(1));
        builder.callLibrary("exit", Type.VOID, Constant.i32(1));
        builder.emit(Op.UNREACHABLE, Type.VOID);
    }

    Value read(Builder builder, Value ifMissing, Value ifBad) {
        return call(builder, "read", Signature.of(Type.I32, Type.PTR, Type.PTR), this::defineRead, ifMissing, ifBad)
                .result();
    }

    /// Reads 64 bits, to see overflow, and the character after the digits, which must be white space.
    private void defineRead(Builder builder) {
        Function function = builder.function();
        function.add(Function.Attribute.NO_INLINE);
        Slot number = function.newSlot(Long.BYTES, Long.BYTES, "number");
        Slot after = function.newSlot(1, 1, "after");
        builder.store(number, 0, Constant.i64(0), Access.ANY);
        builder.store(after, 0, Constant.zero(Type.I8), Access.ANY);
        Register matched = callVariadic(builder, "scanf", 1, text("%ld%c"), number, after);
        failIf(
                builder,
                builder.binary(Op.SLT, matched, 0),
                function.parameters().get(0),
                matched);
        Register wide = builder.load(Type.I64, number, 0, Access.ANY).result();
        Register value = builder.convert(Op.TRUNC, Type.I32, wide);
        Register overflows = builder.binary(Op.NE, wide, builder.convert(Op.SEXT, Type.I64, value));
        Register runsOn = builder.binary(
                Op.UGT, builder.load(Type.I8, after, 0, Access.ANY).result(), ' ');
        Register bad =
                builder.binary(Op.OR, builder.binary(Op.EQ, matched, 0), builder.binary(Op.OR, overflows, runsOn));
        failIf(builder, bad, function.parameters().get(1), matched);
        builder.returnWith(value);
    }

    /// The place of a word of the separate address space.
    Value word(Builder builder, Value address, Value ifFull) {
        return call(builder, "word", Signature.of(Type.PTR, Type.I32, Type.PTR), this::defineWord, address, ifFull)
                .result();
    }

    /// The high half of an address picks a page, which is made when it is first touched.
    private void defineWord(Builder builder) {
        Function function = builder.function();
        Register address = function.parameters().getFirst();
        Value entry = element(
                builder,
                variable("pages", Long.BYTES << PAGE_BITS),
                builder.binary(Op.LSHR, address, PAGE_BITS),
                Long.BYTES);
        Block missing = function.newBlock();
        Block present = function.newBlock();
        builder.branch(
                builder.binary(
                        Op.EQ, builder.load(Type.PTR, entry, 0, Access.ANY).result(), 0),
                missing,
                present);
        builder.moveToEnd(missing);
        builder.store(
                entry,
                0,
                allocate(
                        builder,
                        Integer.BYTES << PAGE_BITS,
                        function.parameters().getLast()),
                Access.ANY);
        builder.jump(present);
        builder.moveToEnd(present);
        Register page = builder.load(Type.PTR, entry, 0, Access.ANY).result();
        builder.returnWith(
                element(builder, page, builder.binary(Op.AND, address, (1 << PAGE_BITS) - 1), Integer.BYTES));
    }

    /// Zeroed memory from the heap.
    Value allocate(Builder builder, int bytes, Value ifFull) {
        Register memory = builder.callLibrary("calloc", Type.PTR, Constant.i64(bytes), Constant.i64(1))
                .result();
        failIf(builder, builder.binary(Op.EQ, memory, 0), ifFull, Constant.i32(0));
        return memory;
    }

    static Value element(Builder builder, Value array, Value index, int size) {
        return builder.binary(
                Op.PTRADD, array, builder.binary(Op.MUL, builder.convert(Op.ZEXT, Type.I64, index), size));
    }

    /// Asks for a stack that holds the deepest calls allowed. If the system refuses, the usual one stays.
    void growStack(Builder builder) {
        Slot limits = builder.function().newSlot(2 * Long.BYTES, Long.BYTES, "limits");
        builder.callLibrary("getrlimit", Type.I32, Constant.i32(RLIMIT_STACK), limits);
        builder.store(limits, 0, Constant.i64(STACK_BYTES), Access.ANY);
        builder.callLibrary("setrlimit", Type.I32, Constant.i32(RLIMIT_STACK), limits);
    }
}
