package dev.whet.pipeline;

import dev.whet.analysis.CostModel;
import dev.whet.codegen.Target;
import dev.whet.codegen.object.FunctionCode;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.lang.c.preprocess.Preprocessor;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.util.List;

/// The parts that are not connected yet. Replace a method's body with the real call; the class goes when all are.
public final class Pending {
    private Pending() {}

    static TranslationUnit parse(Preprocessor tokens, Diagnostics diagnostics) {
        throw missing("the C parser");
    }

    static String showTree(TranslationUnit unit) {
        throw missing("the tree printer");
    }

    static Module read(SourceFile file, Diagnostics diagnostics) {
        throw missing("the IR reader");
    }

    public static String print(Module module) {
        throw missing("the IR printer");
    }

    static void verify(Function function) {}

    static int interpret(Module module, List<String> arguments) {
        throw missing("the interpreter");
    }

    static Target target() {
        return new Target() {
            @Override
            public CostModel costs() {
                return new CostModel() {
                    @Override
                    public boolean supports(Op op, Type type) {
                        return true;
                    }

                    @Override
                    public int cost(Op op, Type type) {
                        return 1;
                    }

                    @Override
                    public int speculationBudget() {
                        return 4;
                    }

                    @Override
                    public Type widestMove() {
                        return Type.I64;
                    }

                    @Override
                    public int registerCount(Type type) {
                        return 14;
                    }
                };
            }

            @Override
            public Stage callingConvention() {
                return new Stage("convention", "not connected yet", (_, _) -> {});
            }

            @Override
            public List<Stage> stages() {
                return List.of();
            }

            @Override
            public FunctionCode encode(Function function) {
                throw missing("the x86-64 target");
            }

            @Override
            public String assembly(Function function) {
                throw missing("the x86-64 target");
            }
        };
    }

    private static UsageException missing(String part) {
        return new UsageException(part + " is not connected yet: see pipeline/Pending.java");
    }
}
