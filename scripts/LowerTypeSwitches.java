import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;

import java.io.IOException;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A step of the build, which gives each `switch` on types a plain method of `instanceof` tests.
///
/// javac leaves it to the JVM to generate that method when the switch first runs. The start-up cache cannot hold the
/// result, so each compilation would spend a quarter of its start generating a dozen classes. The method keeps the
/// contract of [java.lang.runtime.SwitchBootstraps#typeSwitch]. A switch with a constant among its labels is left alone.
final class LowerTypeSwitches {
    private static final MethodTypeDesc SELECTOR = MethodTypeDesc.of(CD_int, CD_Object, CD_int);
    private static final int VALUE = 0;
    private static final int FIRST_CASE_TO_TRY = 1;

    private final ClassModel original;
    private final List<List<ConstantDesc>> switches = new ArrayList<>();

    private LowerTypeSwitches(ClassModel original) {
        this.original = original;
    }

    /// Takes a folder of classes, which must be on the class path too.
    static void main(String[] arguments) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
                ClassModel model = ClassFile.of().parse(file);
                if (hasTypeSwitch(model)) Files.write(file, new LowerTypeSwitches(model).rewrite());
            }
        }
    }

    private static boolean hasTypeSwitch(ClassModel model) {
        return model.methods().stream()
                .flatMap(method -> method.code().stream())
                .anyMatch(code -> code.elementStream().anyMatch(LowerTypeSwitches::isTypeSwitch));
    }

    private static boolean isTypeSwitch(CodeElement element) {
        return element instanceof InvokeDynamicInstruction call
                && call.bootstrapMethod().methodName().equals("typeSwitch")
                && !call.typeSymbol().parameterType(VALUE).isPrimitive()
                && call.bootstrapArgs().stream().allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive());
    }

    private byte[] rewrite() {
        ClassTransform calls = ClassTransform.transformingMethodBodies(this::replaceCall);
        return ClassFile.of().transformClass(original, calls.andThen(ClassTransform.endHandler(this::addSelectors)));
    }

    private void replaceCall(CodeBuilder code, CodeElement element) {
        if (!isTypeSwitch(element)) {
            code.with(element);
            return;
        }
        boolean isInterface = original.flags().has(AccessFlag.INTERFACE);
        code.invokestatic(original.thisClass().asSymbol(), selectorName(switches.size()), SELECTOR, isInterface);
        switches.add(((InvokeDynamicInstruction) element).bootstrapArgs());
    }

    private void addSelectors(ClassBuilder builder) {
        int flags = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;
        for (int i = 0; i < switches.size(); i++) {
            List<ConstantDesc> labels = switches.get(i);
            builder.withMethodBody(selectorName(i), SELECTOR, flags, code -> select(code, labels));
        }
    }

    private static String selectorName(int number) {
        return "typeSwitch$" + number;
    }

    /// Returns -1 for null, or else the first case that matches, or else the number of cases. When a guard fails, the
    /// switch asks again from the next case.
    private static void select(CodeBuilder code, List<ConstantDesc> labels) {
        code.aload(VALUE).ifThen(Opcode.IFNULL, isNull -> isNull.iconst_m1().ireturn());
        for (int i = 0; i < labels.size(); i++) {
            var next = code.newLabel();
            code.aload(VALUE).instanceOf((ClassDesc) labels.get(i)).ifeq(next);
            code.iload(FIRST_CASE_TO_TRY).loadConstant(i).if_icmpgt(next);
            code.loadConstant(i).ireturn().labelBinding(next);
        }
        code.loadConstant(labels.size()).ireturn();
    }
}
