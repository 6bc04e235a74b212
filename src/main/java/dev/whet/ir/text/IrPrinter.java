package dev.whet.ir.text;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Alias;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Slot;
import dev.whet.ir.Symbol;
import java.util.ArrayList;
import java.util.List;

/// Prints modules and functions as `.wir` text. Reading that text and printing it again gives the same text, unless it
/// holds a target's instructions, which are only printed.
public final class IrPrinter {
    private static final String INDENT = "    ";

    private final StringBuilder out = new StringBuilder();

    private IrPrinter() {}

    public static String print(Module module) {
        IrPrinter printer = new IrPrinter();
        printer.module(module);
        return printer.out.toString();
    }

    public static String print(Function function) {
        IrPrinter printer = new IrPrinter();
        printer.function(function);
        return printer.out.toString();
    }

    private void module(Module module) {
        out.append("whet-ir ").append(IrParser.VERSION).append('\n');
        out.append("module ").append(Spelling.quote(module.name()));
        if (module.rounding() != Module.Rounding.NEAREST) {
            out.append(" rounding(").append(Spelling.keyword(module.rounding())).append(')');
        }
        flag("shared_library", module.isSharedLibrary());
        out.append('\n');
        for (InlineAssembly assembly : module.assembly())
            out.append("asm ").append(AssemblySyntax.print(assembly)).append('\n');
        hooks("constructor", module.constructors());
        hooks("destructor", module.destructors());
        boolean afterBody = true;
        for (Symbol symbol : module.symbols()) {
            boolean isBody = symbol instanceof Function function && function.blockCount() > 0;
            if (afterBody || isBody) out.append('\n');
            afterBody = isBody;
            switch (symbol) {
                case Function function -> function(function);
                case Global global -> global(global);
                case Alias alias -> alias(alias);
                case Label _ -> {}
            }
        }
    }

    private void hooks(String keyword, List<Module.Hook> hooks) {
        for (Module.Hook hook : hooks) {
            out.append(keyword).append(' ').append(Spelling.symbol(hook.function()));
            number("priority", hook.priority(), Module.Hook.DEFAULT_PRIORITY);
            out.append('\n');
        }
    }

    private void global(Global global) {
        out.append("global ").append(Spelling.symbol(global));
        properties(global);
        flag("read_only", global.isReadOnly());
        flag("thread_local", global.isThreadLocal());
        flag("initial_exec", global.isInitialExec());
        if (global.isDefined()) out.append(" = ").append(DataSyntax.print(global));
        out.append('\n');
    }

    private void alias(Alias alias) {
        out.append("alias ").append(Spelling.symbol(alias));
        properties(alias);
        out.append(" = ").append(Spelling.symbol(alias.target())).append('\n');
    }

    private void function(Function function) {
        LocalNames names = new LocalNames(function);
        out.append("function ").append(Spelling.symbol(function));
        signature(function, names);
        properties(function);
        for (Function.Attribute attribute : Function.Attribute.values()) {
            flag(Spelling.keyword(attribute), function.has(attribute));
        }
        number("labels", function.labels().size(), 0);
        if (function.blockCount() > 0) {
            flag("non_ssa", !function.isSsa());
            body(function, names);
        }
        out.append('\n');
    }

    private void signature(Function function, LocalNames names) {
        List<String> parameters = new ArrayList<>();
        for (Signature.Parameter parameter : function.signature().parameters()) {
            Aggregate byValue = parameter.byValue();
            String type = byValue == null ? parameter.type().toString() : SignatureSyntax.print(byValue);
            int index = parameters.size();
            boolean named = index < function.parameters().size();
            parameters.add(named ? type + " " + names.of(function.parameters().get(index)) : type);
        }
        out.append(SignatureSyntax.printList(function.signature(), parameters));
        String results = SignatureSyntax.printResults(function.signature());
        if (!results.isEmpty()) out.append(" -> ").append(results);
    }

    private void body(Function function, LocalNames names) {
        // Only printing the blocks shows which registers need a declaration before them.
        String blocks = blocks(function, names);
        out.append(" {\n");
        for (Slot slot : function.slots()) {
            out.append(INDENT).append("slot ").append(names.of(slot));
            out.append(" size(").append(slot.size()).append(')');
            number("align", slot.alignment(), FunctionParser.impliedAlignment(slot.size()));
            out.append('\n');
        }
        for (Register register : names.undefinedRegisters()) {
            out.append(INDENT).append("register ").append(register.type());
            out.append(' ').append(names.of(register)).append('\n');
        }
        out.append(blocks).append('}');
    }

    private static String blocks(Function function, LocalNames names) {
        StringBuilder text = new StringBuilder();
        InstructionPrinter instructions = new InstructionPrinter(function, names);
        for (Block block : function.blocks()) {
            text.append(names.of(block)).append(":\n");
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                text.append(INDENT).append(instructions.print(instruction)).append('\n');
            }
        }
        return text.toString();
    }

    private void properties(Symbol symbol) {
        flag(Spelling.keyword(symbol.linkage()), symbol.linkage() != Symbol.Linkage.EXPORTED);
        flag(Spelling.keyword(symbol.visibility()), symbol.visibility() != Symbol.Visibility.DEFAULT);
        String section = symbol.section();
        if (section != null)
            out.append(" section(").append(Spelling.quote(section)).append(')');
        number("align", symbol.alignment(), 1);
        flag("retained", symbol.isRetained());
        flag("linker_root", symbol.isLinkerRoot());
    }

    private void flag(String keyword, boolean present) {
        if (present) out.append(' ').append(keyword);
    }

    private void number(String keyword, int value, int implied) {
        if (value != implied)
            out.append(' ').append(keyword).append('(').append(value).append(')');
    }
}
