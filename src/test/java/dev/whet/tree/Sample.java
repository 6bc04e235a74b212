package dev.whet.tree;

import java.util.List;
import java.util.Optional;

/// A small tree of records for the tests.
sealed interface Sample {
    TreeShape<Sample> SHAPE = TreeShape.ofRecords(Sample.class);

    record Num(int value) implements Sample {}

    record Name(String text) implements Sample {}

    record Op(String operator, Sample left, Sample right) implements Sample {}

    record Group(List<Sample> items, Optional<Name> label) implements Sample {}

    static Num num(int value) {
        return new Num(value);
    }

    static Op add(Sample left, Sample right) {
        return new Op("+", left, right);
    }

    static Group group(Sample... items) {
        return new Group(List.of(items), Optional.empty());
    }
}
