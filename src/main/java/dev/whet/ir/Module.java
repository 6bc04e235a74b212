package dev.whet.ir;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// One unit of compilation: its functions and globals, in order.
///
/// While functions are compiled in parallel, only [#libraryFunction] may add to it.
@SuppressWarnings("JavaLangClash") // The established name; java.lang.Module has no use in a compiler.
public final class Module {
    /// What a target may call for a block operation, even if the module defines it.
    public static final List<String> BLOCK_FUNCTIONS = List.of("memcpy", "memmove", "memset");

    /// How floating-point results are rounded when the program runs, and so when they are folded.
    public enum Rounding {
        NEAREST,
        TOWARD_ZERO
    }

    /// A function that runs before or after `main`. Among constructors, lower priorities run first.
    public record Hook(Function function, int priority) {
        public static final int DEFAULT_PRIORITY = 65_535;
    }

    private final String name;
    private final Map<String, Symbol> symbols = new LinkedHashMap<>();
    // Sorted, so that their order does not depend on which thread asked first.
    private final Map<String, Function> libraryFunctions = new TreeMap<>();
    private final List<Hook> constructors = new ArrayList<>();
    private final List<Hook> destructors = new ArrayList<>();
    private final Map<Class<?>, Object> attachments = new HashMap<>();
    private final Set<CodeOption> codeOptions = EnumSet.noneOf(CodeOption.class);
    private Rounding rounding = Rounding.NEAREST;
    private boolean sharedLibrary;
    private final List<InlineAssembly> assembly = new ArrayList<>();
    private boolean needsAssembler;

    public Module(String name) {
        this.name = name;
    }

    /// The name of the source file.
    public String name() {
        return name;
    }

    /// The source file's name without its folder, which is all that a symbol table records.
    public String baseName() {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    public Function addFunction(String name, Signature signature) {
        return add(new Function(this, name, signature));
    }

    public <S extends Symbol> S add(S symbol) {
        if (symbols.putIfAbsent(symbol.name(), symbol) != null) {
            throw new IllegalArgumentException(symbol + " is already in the module");
        }
        return symbol;
    }

    /// Takes a symbol that no other module will go on using, and gives it a name that is free here.
    public void adopt(Symbol symbol, String name) {
        symbol.rename(name);
        if (symbol instanceof Function function) function.moveTo(this);
        add(symbol);
    }

    /// Adds a private constant that holds `text` as C would, and returns its address.
    public Address addText(String name, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Global global = add(new Global(name));
        global.setLinkage(Symbol.Linkage.INTERNAL);
        global.setReadOnly(true);
        global.define(bytes.length + 1L, bytes, List.of());
        return global.address();
    }

    public @Nullable Symbol find(String name) {
        return symbols.get(name);
    }

    /// Whether the program has its own definition of one of the [#BLOCK_FUNCTIONS].
    public boolean definesBlockFunction() {
        for (String name : BLOCK_FUNCTIONS) {
            Symbol symbol = find(name);
            if (symbol != null && symbol.isDefined()) return true;
        }
        return false;
    }

    /// The address of a run-time library function that a pass wants to call, declared on first request.
    public synchronized Address libraryFunction(String name, Signature signature) {
        Symbol declared = symbols.get(name);
        if (declared != null) {
            return declared.address();
        }
        return libraryFunctions
                .computeIfAbsent(name, _ -> new Function(this, name, signature))
                .address();
    }

    /// A snapshot of all symbols except labels, which their functions list.
    public synchronized List<Symbol> symbols() {
        List<Symbol> all = new ArrayList<>(symbols.values());
        all.addAll(libraryFunctions.values());
        return all;
    }

    /// A snapshot of the functions that have a body.
    public List<Function> definedFunctions() {
        List<Function> functions = new ArrayList<>();
        for (Symbol symbol : symbols.values()) {
            if (symbol instanceof Function function && function.isDefined()) {
                functions.add(function);
            }
        }
        return functions;
    }

    public void remove(Symbol symbol) {
        symbols.remove(symbol.name());
    }

    public List<Hook> constructors() {
        return constructors;
    }

    public List<Hook> destructors() {
        return destructors;
    }

    /// The assembly that stands outside any function. Its templates are plain text.
    public List<InlineAssembly> assembly() {
        return assembly;
    }

    /// Notes that some function has an `asm` instruction.
    public void requireAssembler() {
        needsAssembler = true;
    }

    /// Whether only the system assembler can make an object of this module.
    public boolean needsAssembler() {
        return needsAssembler || !assembly.isEmpty();
    }

    public Rounding rounding() {
        return rounding;
    }

    public void setRounding(Rounding rounding) {
        this.rounding = rounding;
    }

    /// Whether the code may end up in a shared library (`-fPIC`) rather than a position-independent executable.
    public boolean isSharedLibrary() {
        return sharedLibrary;
    }

    public void setSharedLibrary(boolean sharedLibrary) {
        this.sharedLibrary = sharedLibrary;
    }

    /// Whether the definition seen here is the one that the program will use, so that passes may rely on it.
    public boolean hasExactDefinition(Symbol symbol) {
        return symbol.isDefined()
                && switch (symbol.linkage()) {
                    case INTERNAL, INLINE_ONLY -> true;
                    case EXPORTED -> !sharedLibrary || symbol.visibility() != Symbol.Visibility.DEFAULT;
                    case WEAK -> false;
                };
    }

    public boolean has(CodeOption option) {
        return codeOptions.contains(option);
    }

    public void enable(Set<CodeOption> options) {
        codeOptions.addAll(options);
    }

    /// Keeps what a front end has to tell the emitter, such as debugging information.
    public <T> void attach(Class<T> kind, T attachment) {
        attachments.put(kind, attachment);
    }

    public <T> @Nullable T attachment(Class<T> kind) {
        return kind.cast(attachments.get(kind));
    }
}
