package dev.whet.tree;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Finds the children of records among their components, by reflection. See [TreeShape#ofRecords].
final class RecordShape<N> implements TreeShape<N> {
    private enum Role {
        ATTRIBUTE,
        CHILD,
        OPTIONAL_CHILD,
        CHILDREN
    }

    /// @param type that of the child or children, if it has any
    private record Component(Method accessor, Role role, Class<?> type) {
        @Nullable
        Object of(Object node) {
            try {
                return accessor.invoke(node);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot read " + accessor, e);
            }
        }

        String name() {
            return accessor.getDeclaringClass().getSimpleName() + "." + accessor.getName();
        }
    }

    private record Layout(
            List<Component> components, @Nullable Constructor<?> constructor) {}

    private final Class<N> nodeType;
    private final ClassValue<Layout> layouts = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return type.isRecord() ? layoutOf(type) : new Layout(List.of(), null);
        }
    };

    RecordShape(Class<N> nodeType) {
        this.nodeType = nodeType;
    }

    @Override
    public Class<N> nodeType() {
        return nodeType;
    }

    @Override
    public List<N> children(N node) {
        List<N> children = new ArrayList<>(2);
        for (Component component : layouts.get(node.getClass()).components()) {
            Object value = component.role() == Role.ATTRIBUTE ? null : component.of(node);
            if (value == null) continue;
            switch (component.role()) {
                case CHILDREN -> ((List<?>) value).forEach(child -> children.add(nodeType.cast(child)));
                case OPTIONAL_CHILD -> ((Optional<?>) value).ifPresent(child -> children.add(nodeType.cast(child)));
                default -> children.add(nodeType.cast(value));
            }
        }
        return children;
    }

    @Override
    public N withChildren(N node, List<N> children) {
        return rebuild(node, children.iterator());
    }

    @Override
    public N withDeletions(N node, List<@Nullable N> children) {
        return rebuild(node, children.iterator());
    }

    private N rebuild(N node, Iterator<?> children) {
        Layout layout = layouts.get(node.getClass());
        Constructor<?> constructor = layout.constructor();
        if (constructor == null) return node;
        @Nullable Object[] arguments = new Object[layout.components().size()];
        for (int i = 0; i < arguments.length; i++) {
            Component component = layout.components().get(i);
            Object old = component.of(node);
            arguments[i] = old == null ? null : refill(component, old, children);
        }
        try {
            return nodeType.cast(constructor.newInstance(arguments));
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException("cannot rebuild the node: " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot call " + constructor, e);
        }
    }

    private static Object refill(Component component, Object old, Iterator<?> children) {
        return switch (component.role()) {
            case ATTRIBUTE -> old;
            case OPTIONAL_CHILD -> ((Optional<?>) old).map(_ -> next(component, children));
            case CHILD -> {
                Object child = next(component, children);
                if (child == null) throw new IllegalArgumentException(component.name() + " cannot be deleted");
                yield child;
            }
            case CHILDREN -> {
                List<Object> remaining = new ArrayList<>();
                for (int left = ((List<?>) old).size(); left > 0; left--) {
                    Object child = next(component, children);
                    if (child != null) remaining.add(child);
                }
                yield List.copyOf(remaining);
            }
        };
    }

    private static @Nullable Object next(Component component, Iterator<?> children) {
        Object child = children.next();
        if (child == null || component.type().isInstance(child)) return child;
        throw new IllegalArgumentException(
                component.name() + " cannot hold a " + child.getClass().getSimpleName());
    }

    private Layout layoutOf(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return new Layout(Arrays.stream(components).map(this::describe).toList(), constructor);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(type + " has no canonical constructor", e);
        }
    }

    private Component describe(RecordComponent component) {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        Class<?> type = component.getType();
        Role role = type == List.class ? Role.CHILDREN : type == Optional.class ? Role.OPTIONAL_CHILD : Role.CHILD;
        if (role != Role.CHILD && component.getGenericType() instanceof ParameterizedType container) {
            type = erasure(container.getActualTypeArguments()[0]);
        }
        return new Component(accessor, nodeType.isAssignableFrom(type) ? role : Role.ATTRIBUTE, type);
    }

    private static Class<?> erasure(java.lang.reflect.Type type) {
        return switch (type) {
            case Class<?> plain -> plain;
            case ParameterizedType generic -> erasure(generic.getRawType());
            case WildcardType wildcard -> erasure(wildcard.getUpperBounds()[0]);
            default -> Object.class;
        };
    }
}
