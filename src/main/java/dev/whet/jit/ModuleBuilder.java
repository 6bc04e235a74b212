package dev.whet.jit;

import dev.whet.ir.Address;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Builds a module of [IR][dev.whet.ir] for [Jit#compile(ModuleBuilder, java.lang.foreign.Arena)].
///
///     var module = new ModuleBuilder("demo");
///     FunctionBuilder twice = module.function("twice", Type.I32, Type.I32);
///     twice.returnWith(twice.add(twice.parameter(0), twice.parameter(0)));
///
/// One thread at a time may use it. Defining a name twice throws `IllegalArgumentException`.
public final class ModuleBuilder {
    private final Module module;
    private final List<FunctionBuilder> bodies = new ArrayList<>();
    private final Map<String, Address> texts = new HashMap<>();
    private boolean built;

    /// An empty module.
    public ModuleBuilder(String name) {
        module = new Module(name);
    }

    /// Starts an exported function. It may have been declared, so that others could call it.
    public FunctionBuilder function(String name, Type result, Type... parameters) {
        Function function = declare(name, result, parameters);
        if (function.isDefined()) throw new IllegalArgumentException(function + " is already defined");
        var body = new FunctionBuilder(function);
        bodies.add(body);
        return body;
    }

    /// A function to call: of the C library, a callback, in an earlier module, or one that is defined later here.
    public Function declare(String name, Type result, Type... parameters) {
        return declare(name, Signature.of(result, parameters));
    }

    /// A function such as `printf`, which takes more arguments after these.
    public Function declareVariadic(String name, Type result, Type... parameters) {
        Signature fixed = Signature.of(result, parameters);
        return declare(name, new Signature(fixed.results(), null, fixed.parameters(), parameters.length));
    }

    /// The address of a new exported variable of `size` bytes, all zero, aligned for any scalar.
    public Address global(String name, long size) {
        if (size < 0) throw new IllegalArgumentException("the size of '" + name + "' is negative");
        Global global = open().add(new Global(name));
        global.define(size, new byte[0], List.of());
        global.setAlignment(Type.I128.alignment());
        return global.address();
    }

    /// The address of a variable that is defined elsewhere.
    public Address declareGlobal(String name) {
        if (open().find(name) instanceof Global known) return known.address();
        return module.add(new Global(name)).address();
    }

    /// The address of a constant C string, in UTF-8.
    public Address text(String text) {
        return texts.computeIfAbsent(text, _ -> open().addText(".text." + texts.size(), text));
    }

    /// Ends every function and gives the module, to compile or to print. Nothing can be added afterwards.
    ///
    /// @throws IllegalStateException if a function can end without its result, or use an undefined value
    public Module build() {
        if (!built) bodies.forEach(FunctionBuilder::finish);
        built = true;
        return module;
    }

    private Function declare(String name, Signature signature) {
        if (!(open().find(name) instanceof Function known)) return module.addFunction(name, signature);
        if (!known.signature().matches(signature) || known.signature().isVariadic() != signature.isVariadic()) {
            throw new IllegalArgumentException(known + " is already declared " + Carriers.spell(known.signature()));
        }
        return known;
    }

    private Module open() {
        if (built) throw new IllegalStateException("'" + module.name() + "' has been built");
        return module;
    }
}
