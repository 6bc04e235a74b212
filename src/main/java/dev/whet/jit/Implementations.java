package dev.whet.jit;

import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.UUID;

/// Implements interfaces by method handles, with one generated class for each interface.
///
/// `Proxy` would box every argument, and `MethodHandleProxies` takes only public interfaces with one method.
final class Implementations {
    private record Template(List<Method> methods, Constructor<?> constructor) {}

    private static final String HANDLES = "handles";
    private static final ClassDesc HANDLE_ARRAY = CD_MethodHandle.arrayType();

    private static final ClassValue<Template> TEMPLATES = new ClassValue<>() {
        @Override
        protected Template computeValue(Class<?> type) {
            List<Method> methods = Handles.abstractMethods(type);
            Constructor<?> constructor = define(type, methods).getConstructors()[0];
            constructor.setAccessible(true);
            return new Template(methods, constructor);
        }
    };

    private static final class Beside extends ClassLoader {
        Beside(Class<?> type) {
            super(type.getClassLoader());
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    private Implementations() {}

    /// @param handles gives each abstract method a handle of exactly its type
    static <T> T of(Class<T> type, java.util.function.Function<Method, MethodHandle> handles) {
        Template template = TEMPLATES.get(type);
        Object array = template.methods.stream().map(handles).toArray(MethodHandle[]::new);
        try {
            return type.cast(template.constructor.newInstance(array));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError(type.getName(), impossible);
        }
    }

    /// Only a class in its own package can implement an interface that is not public.
    private static Class<?> define(Class<?> type, List<Method> methods) {
        if (Modifier.isPublic(type.getModifiers()) && type.getModule().isExported(type.getPackageName())) {
            return new Beside(type).define(generate("whet.Native" + type.getSimpleName(), type, methods));
        }
        Implementations.class.getModule().addReads(type.getModule());
        // Threads may race to define it.
        String name = type.getName() + "$Native" + UUID.randomUUID().toString().replace("-", "");
        try {
            return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                    .defineClass(generate(name, type, methods));
        } catch (IllegalAccessException closed) {
            throw new IllegalArgumentException(type.getName() + " must be public and exported, or open", closed);
        }
    }

    private static byte[] generate(String name, Class<?> type, List<Method> methods) {
        ClassDesc self = ClassDesc.of(name);
        return ClassFile.of().build(self, out -> {
            out.withInterfaceSymbols(type.describeConstable().orElseThrow());
            out.withField(HANDLES, HANDLE_ARRAY, ClassFile.ACC_PRIVATE | ClassFile.ACC_FINAL);
            MethodTypeDesc takingHandles = MethodTypeDesc.of(ConstantDescs.CD_void, HANDLE_ARRAY);
            out.withMethodBody(INIT_NAME, takingHandles, ClassFile.ACC_PUBLIC, code -> {
                code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
                code.aload(0).aload(1).putfield(self, HANDLES, HANDLE_ARRAY).return_();
            });
            for (Method method : methods) {
                MethodTypeDesc signature =
                        Handles.typeOf(method).describeConstable().orElseThrow();
                out.withMethodBody(method.getName(), signature, ClassFile.ACC_PUBLIC, code -> {
                    code.aload(0).getfield(self, HANDLES, HANDLE_ARRAY);
                    code.loadConstant(methods.indexOf(method)).aaload();
                    invoke(code, signature);
                });
            }
        });
    }

    private static void invoke(CodeBuilder code, MethodTypeDesc signature) {
        for (int i = 0; i < signature.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(signature.parameterType(i)), code.parameterSlot(i));
        }
        code.invokevirtual(CD_MethodHandle, "invokeExact", signature).return_(TypeKind.from(signature.returnType()));
    }
}
