package dev.whet.jit;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Small helpers for method handles and reflection.
final class Handles {
    private Handles() {}

    static MethodHandle findStatic(MethodHandles.Lookup owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            return owner.findStatic(owner.lookupClass(), name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError(name, impossible);
        }
    }

    /// A handle that calls `target`, then `after` with as many of the first arguments as it takes, and returns the
    /// target's result.
    static MethodHandle thenRun(MethodHandle target, MethodHandle after) {
        Class<?> result = target.type().returnType();
        List<Class<?>> parameters = target.type().parameterList();
        MethodHandle tail = result == void.class
                ? MethodHandles.dropArgumentsToMatch(after, 0, parameters, 0)
                : MethodHandles.foldArguments(
                        MethodHandles.dropArguments(MethodHandles.identity(result), 1, parameters), 1, after);
        return MethodHandles.foldArguments(tail, target);
    }

    static MethodType typeOf(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    }

    /// The methods that a class must define to implement an interface, each once.
    static List<Method> abstractMethods(Class<?> type) {
        if (!type.isInterface() || type.isSealed()) {
            throw new IllegalArgumentException(type.getName() + " is not an interface that can be implemented");
        }
        Set<String> seen = new HashSet<>();
        for (Method method : Object.class.getMethods()) seen.add(method.getName() + typeOf(method));
        return Arrays.stream(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .filter(method -> seen.add(method.getName() + typeOf(method)))
                .toList();
    }

    static Method onlyMethod(Class<?> type) {
        List<Method> methods = abstractMethods(type);
        if (methods.size() != 1) {
            throw new IllegalArgumentException(type.getName() + " must have exactly one abstract method");
        }
        return methods.getFirst();
    }

    /// Throws `thrown` as it is, checked or not.
    @SuppressWarnings("unchecked")
    static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
