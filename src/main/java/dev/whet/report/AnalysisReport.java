package dev.whet.report;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.EvaluationCosts;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.lang.Procedure;
import dev.whet.pipeline.Language;
import dev.whet.report.Facts.Finding;
import dev.whet.report.Facts.Sheet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The facts of some analyses about each block of each function, as tables, JSON or a Graphviz drawing.
public final class AnalysisReport {
    public enum Format {
        TABLE,
        JSON,
        DOT
    }

    private record Subject(String name, Notation notation, List<Finding> findings) {}

    private final List<Subject> subjects = new ArrayList<>();

    /// Analyses a module, which is of no further use afterwards.
    ///
    /// @param steps whether to show each iteration of the solver too
    public AnalysisReport(Module module, Language language, List<Analysis> analyses, boolean steps) {
        EvaluationCosts costs = Facts.costsOf(language);
        int lastNumber = 0;
        for (Function function : inTextOrder(module, language)) {
            if (language == Language.TAC) removeImports(function);
            var notation = new Notation(function, language.isTeaching(), lastNumber);
            lastNumber = language.isTeaching() ? notation.lastNumber() : 0;
            var facts = new Facts(function, notation, costs, steps);
            String name = language.isTeaching() ? Procedure.nameOf(function) : function.name();
            subjects.add(new Subject(
                    name.isEmpty() ? "(fragment)" : name,
                    notation,
                    analyses.stream().map(facts::find).toList()));
        }
    }

    /// To the user, the registers that come from outside are live on entry, not assigned there.
    private static void removeImports(Function function) {
        for (Instruction each = function.entry().first(); each != null; each = each.next()) {
            if (each.op() == Op.LOAD && each.position() == 0) each.remove();
        }
    }

    /// The functions that a teaching language's front end adds for itself are left out.
    private static List<Function> inTextOrder(Module module, Language language) {
        return module.definedFunctions().stream()
                .filter(function ->
                        !language.isTeaching() || !Procedure.nameOf(function).equals(function.name()))
                .sorted(Comparator.comparingInt(function -> language.isTeaching() ? function.position() : 0))
                .toList();
    }

    public String render(Format format) {
        return switch (format) {
            case TABLE -> subjects.stream().map(AnalysisReport::tables).collect(Collectors.joining("\n"));
            case JSON ->
                Json.write(Map.of(
                        "functions", subjects.stream().map(AnalysisReport::json).toList()));
            case DOT -> dot();
        };
    }

    private static String tables(Subject subject) {
        List<String> parts = new ArrayList<>();
        for (Finding finding : subject.findings) {
            String heading = subject.name + ": " + finding.analysis().title;
            for (int i = 0; i < finding.steps().size(); i++) {
                parts.add(heading
                        + (i == 0 ? " (first guess)\n" : " (iteration " + i + ")\n")
                        + table(finding.steps().get(i), subject.notation));
            }
            parts.add(heading
                    + (finding.steps().isEmpty() ? "\n" : " (fixed point)\n")
                    + table(finding.result(), subject.notation));
        }
        return String.join("\n", parts);
    }

    private static Table table(Sheet sheet, Notation notation) {
        Table table = new Table();
        table.add(Stream.concat(Stream.of("block", "label"), sheet.rows().values().iterator().next().keySet().stream())
                .toList());
        sheet.rows()
                .forEach((block, sets) -> table.add(Stream.concat(
                                Stream.of(notation.of(block), labelOf(block)),
                                sets.values().stream().map(AnalysisReport::set))
                        .toList()));
        return table;
    }

    private static String labelOf(Block block) {
        return Objects.requireNonNullElse(block.name(), "");
    }

    private static String set(List<String> members) {
        return "{" + String.join(", ", members) + "}";
    }

    private static Map<String, Object> json(Subject subject) {
        Map<String, Object> object = Json.object("name", subject.name);
        for (Finding finding : subject.findings) {
            Map<String, Object> analysis = Json.object("blocks", json(finding.result(), subject.notation));
            if (!finding.steps().isEmpty())
                analysis.put(
                        "steps",
                        finding.steps().stream()
                                .map(step -> json(step, subject.notation))
                                .toList());
            object.put(finding.analysis().id(), analysis);
        }
        return object;
    }

    private static List<Object> json(Sheet sheet, Notation notation) {
        List<Object> blocks = new ArrayList<>();
        sheet.rows().forEach((block, sets) -> {
            Map<String, Object> object = Json.object("block", notation.of(block), "label", labelOf(block));
            object.putAll(sets);
            blocks.add(object);
        });
        return blocks;
    }

    /// One cluster for each function. Control flow is drawn with solid edges and the dominator tree with dashed ones.
    private String dot() {
        var text = new StringBuilder("digraph whet {\n  node [shape=box, fontname=monospace];\n");
        for (int i = 0; i < subjects.size(); i++) {
            Subject subject = subjects.get(i);
            text.append("  subgraph cluster_")
                    .append(i)
                    .append(" {\n    label=\"")
                    .append(escape(subject.name))
                    .append("\";\n");
            boolean tree = subject.findings.stream().anyMatch(finding -> finding.analysis() == Analysis.DOMINATORS);
            boolean flow = !tree || subject.findings.size() > 1;
            for (Block block : subject.findings.getFirst().result().rows().keySet()) {
                String node = "f" + i + "_" + subject.notation.of(block);
                text.append("    ")
                        .append(node)
                        .append(" [label=\"")
                        .append(caption(subject, block))
                        .append("\"];\n");
                for (int edge = 0; flow && edge < block.successorCount(); edge++) {
                    text.append("    %s -> f%d_%s;\n".formatted(node, i, subject.notation.of(block.successor(edge))));
                }
                if (tree && block.id() > 0) {
                    Block parent = Dominators.of(block.function()).parent(block);
                    text.append("    f%d_%s -> %s [style=dashed];\n".formatted(i, subject.notation.of(parent), node));
                }
            }
            text.append("  }\n");
        }
        return text.append("}\n").toString();
    }

    private static String caption(Subject subject, Block block) {
        List<String> lines = new ArrayList<>(List.of((subject.notation.of(block) + " " + labelOf(block)).strip()));
        for (Finding finding : subject.findings) {
            if (finding.analysis() == Analysis.CFG || finding.analysis() == Analysis.DOMINATORS) continue;
            for (int i = 0; i <= finding.steps().size(); i++) {
                boolean isAnswer = i == finding.steps().size();
                String name = finding.analysis().id() + (isAnswer ? " " : " #" + i + " ");
                requireNonNull((isAnswer ? finding.result() : finding.steps().get(i))
                                .rows()
                                .get(block))
                        .forEach((column, members) -> lines.add(name + column + ": " + set(members)));
            }
        }
        return lines.stream().map(line -> escape(line) + "\\l").collect(Collectors.joining());
    }

    private static String escape(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"");
    }
}
