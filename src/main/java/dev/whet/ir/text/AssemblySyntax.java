package dev.whet.ir.text;

import dev.whet.ir.InlineAssembly;
import dev.whet.ir.InlineAssembly.Operand;
import dev.whet.ir.Type;
import dev.whet.ir.text.Scanner.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/// The text form of [InlineAssembly]: `{"bswap %0", "=r" i32, "0", clobber "cc", at "swap.c" 12}`.
final class AssemblySyntax {
    private AssemblySyntax() {}

    static String print(InlineAssembly assembly) {
        var items = new StringJoiner(", ", "{", "}").add(Spelling.quote(assembly.template()));
        for (Operand operand : assembly.operands()) {
            items.add(Spelling.quote(operand.constraint()) + (operand.isOutput() ? " " + operand.output() : ""));
        }
        for (String clobber : assembly.clobbers()) items.add("clobber " + Spelling.quote(clobber));
        if (assembly.line() != 0) items.add("at " + Spelling.quote(assembly.file()) + " " + assembly.line());
        return items.toString();
    }

    static InlineAssembly parse(Scanner in) {
        in.expect("{");
        String template = in.takeString();
        List<Operand> operands = new ArrayList<>();
        List<String> clobbers = new ArrayList<>();
        String file = "";
        int line = 0;
        while (in.accept(",")) {
            if (in.accept("clobber")) {
                clobbers.add(in.takeString());
            } else if (in.accept("at")) {
                file = in.takeString();
                line = in.takeCount();
            } else {
                operands.add(
                        new Operand(in.takeString(), in.at(Kind.WORD) ? SignatureSyntax.parseType(in) : Type.VOID));
            }
        }
        in.expect("}");
        return new InlineAssembly(template, operands, clobbers, file, line);
    }
}
