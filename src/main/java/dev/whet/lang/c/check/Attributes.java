package dev.whet.lang.c.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An immutable list of the GNU attributes that matter.
public final class Attributes {
    public static final Attributes NONE = new Attributes(List.of());

    /// What `aligned` means without an argument: the strictest alignment of any basic type.
    private static final int LARGEST_ALIGNMENT = 16;

    /// One attribute; `number` is -1 if a numeric argument was left out.
    record Attribute(AttributeKind kind, long number, String text, int position) {}

    private final List<Attribute> list;

    private Attributes(List<Attribute> list) {
        this.list = list;
    }

    public static Attributes of(AttributeKind kind, long number, String text, int position) {
        return switch (kind) {
            case HARMLESS, UNSUPPORTED, UNKNOWN -> NONE;
            default -> new Attributes(List.of(new Attribute(kind, number, text, position)));
        };
    }

    public Attributes plus(Attributes other) {
        if (other.list.isEmpty()) return this;
        if (list.isEmpty()) return other;
        List<Attribute> both = new ArrayList<>(list);
        both.addAll(other.list);
        return new Attributes(both);
    }

    /// Leaves out those that say something about a function or variable, such as `noreturn`.
    public Attributes aboutTypes() {
        if (list.isEmpty()) return this;
        return new Attributes(
                list.stream().filter(each -> each.kind().flag() == null).toList());
    }

    boolean isEmpty() {
        return list.isEmpty();
    }

    List<Attribute> list() {
        return list;
    }

    @Nullable
    Attribute find(AttributeKind kind) {
        for (int i = 0; i < list.size(); i++) {
            if (list.get(i).kind() == kind) return list.get(i);
        }
        return null;
    }

    boolean has(AttributeKind kind) {
        return find(kind) != null;
    }

    /// The greatest alignment requested, or 0.
    int alignment() {
        int greatest = 0;
        for (int i = 0; i < list.size(); i++) {
            Attribute attribute = list.get(i);
            if (attribute.kind() != AttributeKind.ALIGNED) continue;
            greatest = Math.max(greatest, attribute.number() < 0 ? LARGEST_ALIGNMENT : (int) attribute.number());
        }
        return greatest;
    }
}
