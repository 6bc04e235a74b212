package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.lang.c.rewrite.CShape;
import dev.whet.lang.c.tree.CNode;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.lang.diesel.tree.DieselType;
import dev.whet.lang.diesel.tree.Entity;
import dev.whet.opt.BlockTransform;
import dev.whet.opt.Pass;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import dev.whet.tree.Match;
import dev.whet.tree.Pattern;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeRule;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/// What plug-ins can do to the pipeline, and how their mistakes are reported.
class PluginTest {
    private static final SourceFile PROGRAM = SourceFile.of("a.c", """
            int f(int x) { if (x) goto out; x += 2; out: return x * 3; }
            """);

    private static final SourceFile DIESEL = SourceFile.of("a.d", """
            program p;
            var v : integer; a : array[2] of integer;
            function g : integer; var inner : integer; begin return inner end;
            begin a[v] := g(); v := 7; if 1 then v := 1234 else v := 4321 end end.
            """);

    /// What the names in [#DIESEL] stand for, once a stage has seen them.
    private final Map<String, Entity> entities = new HashMap<>();

    private final StringBuilder messages = new StringBuilder();

    @Test
    void stagesGoBesideNamedOnes() {
        String names = stagesOf(
                Level.O2,
                stages -> stages.addBefore("gvn.2", idle("a"))
                        .addAfter("a", idle("b"))
                        .addAfter("allocate", idle("c"))
                        .addAfter("ir", idle("d").inAnyForm())
                        .addBefore("assembly", idle("e")));
        for (String part : List.of(" a b gvn.2 ", " allocate c ", " ir d cfg ", " e assembly")) {
            assertTrue(names.contains(part), names);
        }
    }

    @Test
    void aPassIsRemovedOrReplacedEverywhereOrOnce() {
        String names = stagesOf(
                Level.O2, stages -> stages.remove("dce").remove("cfg.2").replace("gvn", idle("mine")));
        assertFalse(names.matches(".* (dce|cfg\\.2|gvn)[ .].*"), names);
        assertTrue(names.matches(".* cfg .* mine .* cfg\\.3 .* mine\\.2 .*"), names);
    }

    @Test
    void dependenciesRunFirstAndConditionsLeaveStagesOut() {
        Plugin plugin = stages -> stages.add(idle("late").dependsOn("early", "dce"))
                .add(idle("early"))
                .add(idle("eager").when((_, level) -> level == Level.O2));
        assertTrue(stagesOf(Level.O0, plugin).contains(" ssa early dce late convention "));
        assertTrue(stagesOf(Level.O2, plugin).contains(" early late eager convention "));
    }

    @Test
    void aListOfPassesPlacesAUsersStage() {
        var options = new Options().passes(List.of("mine", "dce", "mine")).plugin(stages -> stages.add(idle("mine")));
        assertTrue(names(options, Language.C).contains(" ir ssa mine dce mine.2 convention "));
    }

    @ParameterizedTest
    @EnumSource
    void everyLanguageTakesAnIrStage(Language language) {
        assertTrue(names(new Options().plugin(stages -> stages.add(idle("mine"))), language)
                .contains(" ssa mine "));
    }

    @Test
    void aStageWhosePlaceIsMissingGetsAWarning() {
        assertFalse(stagesOf(Level.O0, stages -> stages.addAfter("gvn", idle("mine")))
                .contains("mine"));
        assertTrue(messages.toString().contains("stage 'mine' does not run, since this pipeline has no 'gvn'"));
    }

    @Test
    void impossibleRequestsAreRefused() {
        refused("there is no stage 'gnv'", stages -> stages.addAfter("gnv", idle("a")));
        refused("there is no stage 'nothing'", stages -> stages.add(idle("a").dependsOn("nothing")));
        refused("stage 'allocate' cannot be removed", stages -> stages.remove("allocate"));
        refused("two stages are named 'a'", stages -> stages.add(idle("a")).add(idle("a")));
        refused("Whet already has a stage named 'dce'", stages -> stages.add(idle("dce")));
        refused("stage 'a' works on IR", stages -> stages.addAfter("tree", idle("a")));
        refused("only between 'tree' and 'assembly'", stages -> stages.addAfter("assembly", idle("a")));
        refused(
                "'a' depends on 'select', which does not run before it",
                stages -> stages.add(idle("a").dependsOn("select")));
        refused(
                "'a' needs 'b' needs 'a'",
                stages -> stages.add(idle("a").dependsOn("b")).add(idle("b").dependsOn("a")));
        refused("'a' needs 'a'", stages -> stages.add(idle("a")).replace("a", requireNonNull(stages.named("a"))));
    }

    @Test
    void brokenIrIsNamedInOneLine() {
        Pass vandal = (function, _) -> function.entry().terminator().remove();
        fails("stage 'bad' left broken IR in function 'f': ", UserStage.onFunctions("bad", "", vandal));
        fails(
                "stage 'bad' left broken IR: ",
                UserStage.onModule(
                        "bad",
                        "",
                        (module, context) ->
                                vandal.run(module.definedFunctions().getFirst(), context)));
    }

    @Test
    void aBrokenTreeIsNamedInOneLine() {
        fails(
                "stage 'bad' left a broken tree in 'f': the label 'out' is used but not placed",
                onC(Pattern.of(Stmt.LabelMark.class).delete("unlabel")));
        fails(
                "stage 'bad' left a broken tree in 'f': the returned value has type 'long' instead of 'int'",
                onC(Pattern.of(Expr.Binary.class)
                        .rewrite("widen", _ -> new Expr.IntegerConstant(1, BasicType.LONG, 0))));
        fails(
                "stage 'bad' left a broken tree in 'f': an lvalue stands where a value is needed",
                onC(Pattern.of(Expr.Load.class)
                        .rewrite("unload", match -> match.node().source())));
        fails(
                "stage 'bad' failed in 'f': java.lang.IllegalArgumentException: Return needs an expression",
                onC(Pattern.of(Expr.Binary.class).delete("drop")));
    }

    @Test
    void whatOnlyALaterStageTripsOverIsStillThePlugins() {
        fails(
                "stage 'bad' left code that cannot be compiled: in stage 'ir'",
                onC(Pattern.of(Stmt.Goto.class).rewrite("break", _ -> new Stmt.Break(0))));
        Pass vandal = (function, _) -> function.entry().prepend(new Instruction(Op.ADD, null));
        fails(
                PROGRAM,
                "stage 'bad' left ",
                stages -> stages.addBefore("assembly", UserStage.onFunctions("bad", "", vandal)));
    }

    @Test
    void aBrokenDieselTreeIsNamedInOneLine() {
        failsOnDiesel("'a' is an array, and cannot stand as a value", _ -> use("a"));
        failsOnDiesel("'g' is a function, and cannot stand as a value", _ -> use("g"));
        failsOnDiesel("'inner' is used outside its scope", _ -> use("inner"));
        failsOnDiesel(
                "the children of 'Indexed (id, index)' do not fit it",
                seven -> DieselNode.of(DieselKind.INDEXED, 0, use("v"), seven));
        failsOnDiesel(
                "'add' has too many or too few operands",
                seven -> DieselNode.typed(DieselKind.ADD, DieselType.INTEGER, 0, seven));
    }

    @Test
    void aListOfDieselStatementsCanStandForOne() {
        TreeRule<DieselNode> always = DieselShape.node(DieselKind.IF)
                .rewrite("always", match -> match.node().child(1));
        UserStage stage = UserStage.onTree("always", "", Transform.of(DieselShape.INSTANCE, always));
        String ir = new Whet(new Options().plugin(stages -> stages.add(stage)), System.err::print)
                .open(DIESEL, Language.DIESEL)
                .dump("ir");
        assertTrue(ir.contains("1234") && !ir.contains("4321"), ir);
    }

    @Test
    void aBlockTransformCanChangeOperandsAndAddCalls() {
        BlockTransform meddler = (block, out) -> {
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == Op.MUL) {
                    out.build(instruction, builder -> builder.callLibrary("trace", Type.VOID, instruction.operand(0)));
                    out.replace(instruction, Constant.i32(41));
                } else if (instruction.op() == Op.ADD) {
                    out.keepWith(instruction, instruction.operand(0), Constant.i32(42));
                } else {
                    out.keep(instruction);
                }
            }
        };
        var options = new Options().plugin(stages -> stages.add(UserStage.onFunctions("mine", "", meddler.toPass())));
        String ir =
                new Whet(options, System.err::print).open(PROGRAM, Language.C).dump("mine");
        assertTrue(ir.matches("(?s).*add.*%x, 42.*call.*@trace.*copy i32 41.*") && !ir.contains("mul"), ir);
    }

    @Test
    void aBlockTransformCanCutBlocksOff() {
        BlockTransform alwaysFirst = (block, out) -> {
            for (Instruction instruction : block.instructions()) {
                if (instruction.isConditional()) out.jumpTo(0);
                else out.keep(instruction);
            }
        };
        var options =
                new Options().plugin(stages -> stages.add(UserStage.onFunctions("cut", "", alwaysFirst.toPass())));
        String ir =
                new Whet(options, messages::append).open(PROGRAM, Language.C).dump("cut");
        assertFalse(ir.contains("add") || ir.contains("branch"), ir);
    }

    /// Those that need no options.
    static List<Path> programs() throws IOException {
        List<Path> programs = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/c/run"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".c"))
                    .sorted()
                    .toList()) {
                if (!Files.readString(file, StandardCharsets.ISO_8859_1).contains("// options:")) programs.add(file);
            }
        }
        return programs;
    }

    /// Each leaf is replaced by a copy, so that every other node is taken apart, rebuilt and checked.
    @ParameterizedTest
    @MethodSource("programs")
    void aRebuiltCTreeIsAcceptedAndMeansTheSame(Path program) throws IOException {
        TreeRule<CNode> variables = Pattern.of(Expr.VariableRef.class)
                .rewrite(
                        "variable",
                        match -> new Expr.VariableRef(
                                match.node().variable(),
                                match.node().type(),
                                match.node().position()));
        TreeRule<CNode> integers = Pattern.of(Expr.IntegerConstant.class)
                .rewrite(
                        "integer",
                        match -> new Expr.IntegerConstant(
                                match.node().value(),
                                match.node().type(),
                                match.node().position()));
        UserStage copy = UserStage.onTree(
                "copy", "", Transform.of(CShape.INSTANCE, variables, integers).bottomUp());
        SourceFile file = SourceFile.read(program);
        assertEquals(
                new Whet(new Options(), messages::append).open(file, Language.C).dump("ir"),
                new Whet(new Options().plugin(stages -> stages.add(copy)), System.err::print)
                        .open(file, Language.C)
                        .dump("ir"));
    }

    private static UserStage idle(String name) {
        return UserStage.onFunctions(name, "", (_, _) -> {});
    }

    private static UserStage onC(TreeRule<CNode> rule) {
        return UserStage.onTree("bad", "", Transform.of(CShape.INSTANCE, rule));
    }

    private String stagesOf(Level level, Plugin plugin) {
        return names(new Options().level(level).plugin(plugin), Language.C);
    }

    private String names(Options options, Language language) {
        return new Whet(options, messages::append)
                .stages(language).stream().map(StageInfo::name).collect(Collectors.joining(" "));
    }

    private void refused(String message, Plugin plugin) {
        String actual = assertThrows(UsageException.class, () -> stagesOf(Level.O0, plugin))
                .getMessage();
        assertTrue(actual.contains(message), actual);
    }

    private DieselNode use(String name) {
        return new DieselNode.Id(requireNonNull(entities.get(name)), 0);
    }

    private void failsOnDiesel(String problem, UnaryOperator<DieselNode> insteadOfSeven) {
        TreePass<DieselNode> pass = (tree, _) -> {
            for (Match<DieselNode.Id> match : Pattern.of(DieselNode.Id.class).all(DieselShape.INSTANCE, tree)) {
                entities.put(match.node().entity().spelling(), match.node().entity());
            }
            return Pattern.of(DieselNode.Literal.class)
                    .where(literal -> literal.bits() == 7)
                    .transform(DieselShape.INSTANCE, tree, match -> insteadOfSeven.apply(match.node()));
        };
        fails(
                DIESEL,
                "stage 'bad' left a broken tree in 'p': " + problem,
                stages -> stages.add(UserStage.onTree("bad", "", DieselShape.INSTANCE, pass)));
    }

    private void fails(String message, UserStage stage) {
        fails(PROGRAM, message, stages -> stages.add(stage));
    }

    private void fails(SourceFile file, String message, Plugin plugin) {
        messages.setLength(0);
        var whet = new Whet(new Options().verify(false).plugin(plugin), messages::append);
        Language language = Language.ofFile(file.name()).orElseThrow();
        assertThrows(CompileException.class, () -> whet.open(file, language).object());
        assertTrue(messages.toString().contains("error: " + message), messages.toString());
        assertEquals(1, messages.toString().lines().count());
    }
}
