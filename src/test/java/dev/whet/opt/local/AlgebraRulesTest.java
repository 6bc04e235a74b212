package dev.whet.opt.local;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.ir.Function;
import dev.whet.opt.Remarks;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleParser;
import dev.whet.rules.generate.Generator;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Checks every algebraic rule against the evaluator. `-Dwhet.specimens=5000 -Dwhet.seed=2` makes a longer run.
class AlgebraRulesTest {
    private final AlgebraRuleSet set = new AlgebraRuleSet();
    private final Diagnostics diagnostics = new Diagnostics(new Sources(), System.err::print);

    @Test
    void everyRuleFiresSettlesAndKeepsTheResult() throws IOException {
        Map<String, String> faults = new RuleChecker(AlgebraRules::new).check(Generator.read(set, diagnostics));
        assertTrue(
                faults.isEmpty(),
                faults.entrySet().stream().map(fault -> "\n" + fault).collect(Collectors.joining()));
    }

    @Test
    void faultyRulesAreCaught(@TempDir Path directory) throws Exception {
        List<Rule> rules = new RuleParser(set, diagnostics).parse(SourceFile.of("faulty.rules", """
                whet-rules 1
                sound: (sub x x) => 0
                shadowed: (sub x:i32 x) => 0
                rounds-down: (sdiv x 2) => (ashr x 1)
                keeps-flag: (add.nsw (add.nsw x #a) #b) => (add.nsw x (+ #a #b))
                loses-minus-zero: (fadd x 0.0) => x
                endless: (xor x y) => (xor y x)
                """));
        Constructor<?> constructor = compile(rules, directory).getDeclaredConstructor(Function.class, Remarks.class);
        Map<String, String> faults = new RuleChecker((function, remarks) -> {
                    try {
                        return (IrRewriter) constructor.newInstance(function, remarks);
                    } catch (ReflectiveOperationException failure) {
                        throw new AssertionError(failure);
                    }
                })
                .check(rules);
        assertEquals(Set.of("shadowed", "rounds-down", "keeps-flag", "loses-minus-zero", "endless"), faults.keySet());
    }

    private Class<?> compile(List<Rule> rules, Path directory) throws IOException, IllegalAccessException {
        String source = Generator.translate(set, rules).replace(set.generatedClass(), "FaultyRules");
        Path file = Files.writeString(directory.resolve("FaultyRules.java"), source);
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()));
        try (Stream<Path> listing = Files.list(directory)) {
            Class<?> compiled = null;
            for (Path classFile : listing.filter(path -> !path.equals(file)).toList()) {
                Class<?> defined = MethodHandles.lookup().defineClass(Files.readAllBytes(classFile));
                compiled = defined.getSuperclass() == IrRewriter.class ? defined : compiled;
            }
            return compiled;
        }
    }
}
