package dev.whet.report.explore;

import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.text.IrPrinter;
import dev.whet.lang.Procedure;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Observer;
import dev.whet.pipeline.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// Watches one compilation, and keeps the [History] of each function that was asked for.
final class Recorder implements Observer {
    /// Without a choice of functions, the most instructions that a file may start with.
    static final int MAX_INSTRUCTIONS = 20_000;

    private final Language language;
    private final List<String> wanted;
    private final boolean watchesProgram;
    private final Map<String, List<Outline>> trees = new LinkedHashMap<>();
    /// By the functions' names in the IR. Only stages that run alone add to it.
    private final Map<String, History> histories = new LinkedHashMap<>();
    private final List<Remark> generalRemarks = new ArrayList<>();
    private final Set<String> known = new LinkedHashSet<>();
    private final Map<String, String> texts = new ConcurrentHashMap<>();
    private final Set<String> busyStages = ConcurrentHashMap.newKeySet();

    /// @param wanted the names of functions; none stands for all
    /// @param watchesProgram whether [#changedProgram] will be asked
    Recorder(Language language, List<String> wanted, boolean watchesProgram) {
        this.language = language;
        this.wanted = wanted;
        this.watchesProgram = watchesProgram;
    }

    Map<String, History> histories() {
        return histories;
    }

    /// The remarks of stages that do not work function by function.
    List<Remark> generalRemarks() {
        return generalRemarks;
    }

    /// Whether a stage changed any function, wanted or not.
    boolean changedProgram(String stage) {
        return busyStages.contains(stage);
    }

    /// Refuses a name that no function had at any stage.
    void checkNames() {
        for (String name : wanted) {
            if (known.stream().noneMatch(each -> matches(name, each))) {
                throw UsageException.unknown("function", name, List.copyOf(known));
            }
        }
    }

    /// A function's name as the user knows it. Some front ends give it a prefix, and add a `main` of their own.
    String titleOf(String name) {
        if (!language.isTeaching() && language != Language.DIESEL) return name;
        if (name.equals("main")) return "(start)";
        if (language == Language.DIESEL) return name.substring(name.indexOf('.') + 1);
        return Procedure.nameOf(name).isEmpty() ? "(fragment)" : Procedure.nameOf(name);
    }

    /// A name also stands for the copies that passes make of its function, such as `sort.1`.
    private boolean matches(String name, String title) {
        return title.regionMatches(language == Language.DIESEL, 0, name, 0, name.length())
                && (title.length() == name.length() || title.charAt(name.length()) == '.');
    }

    @Override
    public boolean follows(Function function) {
        return watchesProgram || histories.containsKey(function.name());
    }

    @Override
    public void after(String stage, List<Outline> outlines) {
        trees.put(stage, outlines);
    }

    @Override
    public void after(String stage, Module module) {
        List<Function> functions = module.definedFunctions();
        if (known.isEmpty()) checkSize(module);
        for (Function function : functions) {
            String title = titleOf(function.name());
            known.add(title);
            if (!histories.containsKey(function.name())
                    && (wanted.isEmpty() || wanted.stream().anyMatch(name -> matches(name, title)))) {
                histories.put(function.name(), begin(function));
            }
            after(stage, function);
        }
        trees.clear();
        histories.forEach((name, history) -> {
            boolean remains = module.find(name) instanceof Function function && function.isDefined();
            if (!remains && history.removedBy == null) history.removedBy = stage;
        });
    }

    private void checkSize(Module module) {
        int size = module.definedFunctions().stream()
                .mapToInt(Function::countInstructions)
                .sum();
        if (wanted.isEmpty() && size > MAX_INSTRUCTIONS) {
            throw new UsageException(
                    "'" + module.name() + "' has " + size + " instructions, and a page of all functions holds "
                            + MAX_INSTRUCTIONS + "; choose some with --function");
        }
    }

    private History begin(Function function) {
        var history = new History(language);
        trees.forEach((stage, outlines) -> outlines.stream()
                .filter(outline -> outline.isOf(function))
                .findFirst()
                .ifPresent(outline -> history.addTree(stage, outline.lines().get())));
        return history;
    }

    @Override
    public void after(String stage, Function function) {
        History history = histories.get(function.name());
        if (history != null) history.add(stage, function);
        if (watchesProgram) {
            String text = IrPrinter.print(function);
            if (!text.equals(texts.put(function.name(), text))) busyStages.add(stage);
        }
    }

    @Override
    public void assembled(String stage, Function function, List<Line> assembly) {
        History history = histories.get(function.name());
        if (history != null) history.addAssembly(stage, function, assembly);
    }

    @Override
    public void hear(Remark remark) {
        History history = histories.get(remark.function());
        if (remark.function() == null) generalRemarks.add(remark);
        else if (history != null) history.remarks.add(remark);
    }
}
