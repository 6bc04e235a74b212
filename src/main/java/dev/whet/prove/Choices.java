package dev.whet.prove;

import java.util.List;
import java.util.stream.Stream;

/// Cartesian products.
final class Choices {
    private Choices() {}

    /// Every list that has one of the options for each place.
    static <T> List<List<T>> all(List<List<T>> optionsByPlace) {
        List<List<T>> lists = List.of(List.of());
        for (List<T> options : optionsByPlace) {
            lists = lists.stream()
                    .flatMap(start -> options.stream()
                            .map(last -> Stream.concat(start.stream(), Stream.of(last))
                                    .toList()))
                    .toList();
        }
        return lists;
    }
}
