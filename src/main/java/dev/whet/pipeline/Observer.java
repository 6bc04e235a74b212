package dev.whet.pipeline;

import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Watches a [traced][Compilation#trace] compilation, and changes nothing. Calls about different functions may come
/// from different threads at once.
public interface Observer {
    /// One line of a printed tree or of assembly.
    ///
    /// @param origin the tree node or instruction that it stands for, if that is known
    record Line(String text, int position, @Nullable Object origin) {
        /// Something that prints, and tells at which offset the text of each of its parts starts.
        interface Printer<T> {
            String print(ObjIntConsumer<T> origins);
        }

        static <T> List<Line> of(Printer<T> printer, ToIntFunction<T> positions) {
            var origins = new TreeMap<Integer, T>();
            String text = printer.print((origin, offset) -> origins.put(offset, origin));
            List<Line> lines = new ArrayList<>();
            int offset = 0;
            for (String line : text.stripTrailing().split("\n", -1)) {
                Map.Entry<Integer, T> part = origins.floorEntry(offset);
                T origin = part == null ? null : part.getValue();
                lines.add(new Line(line, origin == null ? Sources.NONE : positions.applyAsInt(origin), origin));
                offset += line.length() + 1;
            }
            return lines;
        }
    }

    /// The tree of the function that has this name in the IR or, if that is empty, this position. It is printed only on
    /// request.
    record Outline(String name, int position, Supplier<List<Line>> lines) {
        public boolean isOf(Function function) {
            return name.isEmpty() ? position == function.position() : name.equals(function.name());
        }
    }

    /// What a pass did or declined to do.
    ///
    /// @param function null if the pass works on a tree or on the whole module
    record Remark(String stage, @Nullable String function, boolean applied, int position, String text) {}

    /// Whether the function is of interest. The others go only through the stages whose results this one may depend on.
    boolean follows(Function function);

    /// The trees that parsing or a tree stage has left.
    void after(String stage, List<Outline> trees);

    /// The module that translation, or a stage that looks across functions, has left.
    void after(String stage, Module module);

    void after(String stage, Function function);

    void assembled(String stage, Function function, List<Line> assembly);

    void hear(Remark remark);
}
