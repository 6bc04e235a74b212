import static dev.whet.ir.Type.F64;

import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.jit.FunctionBuilder;
import dev.whet.jit.Jit;
import dev.whet.jit.ModuleBuilder;
import dev.whet.jit.NativeModule;
import dev.whet.jit.Variable;
import dev.whet.tree.Capture;
import dev.whet.tree.Match;
import dev.whet.tree.Pattern;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeRule;
import dev.whet.tree.TreeShape;
import java.lang.foreign.Arena;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;

/// A small language with its own tree rules and a JIT. Each line becomes a module, which later lines can call.
///
///     java --enable-native-access=ALL-UNNAMED -cp "$(whet plugin --class-path)" Calc.java ['(+ 1 2)' ...]
public final class Calc {
    private static final String[] DEMONSTRATION = {
        "(def fib (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))",
        "(fib 30)",
        "(def cube (x) (^ x 3))",
        "(sum i 1 100 (cube i))",
        "(+ (show (cos 0)) (^ 9 0.5))",
    };

    // 1. The tree.

    sealed interface Expr {}

    record Number(double value) implements Expr {}

    record Name(String text) implements Expr {}

    /// Anything in parentheses: an operator, `if`, `sum`, `def` or a call.
    record Form(String head, List<Expr> arguments) implements Expr {
        Form(String head, Expr... arguments) {
            this(head, List.of(arguments));
        }

        Expr get(int index) {
            return arguments.get(index);
        }
    }

    // 2. The parser.

    static Expr parse(String line) {
        String spaced = line.replace("(", " ( ").replace(")", " ) ").strip();
        return parse(new ArrayDeque<>(List.of(spaced.split("\\s+"))));
    }

    private static Expr parse(Deque<String> tokens) {
        String token = tokens.remove();
        if (token.matches("-?[0-9.]+")) return new Number(Double.parseDouble(token));
        if (!token.equals("(")) return new Name(token);
        String head = tokens.remove();
        List<Expr> arguments = new ArrayList<>();
        while (!tokens.element().equals(")")) arguments.add(parse(tokens));
        tokens.remove();
        return new Form(head, arguments);
    }

    // 3. The rules. Whet knows what `x * 1` is, but only this language knows what `^` means.

    private static final Capture<Expr> BASE = Capture.named("base");
    private static final Capture<Number> EXPONENT = Capture.named("exponent");

    static Expr simplify(Expr tree) {
        Pattern<Form> power = Pattern.of(Form.class).with("head", Form::head, Pattern.equalTo("^"));
        Pattern<Expr> base = Pattern.of(Expr.class).as(BASE);
        Pattern<Name> name = Pattern.of(Name.class).as(BASE);
        Pattern<Number> small = Pattern.of(Number.class).where(n -> List.of(2.0, 3.0, 4.0).contains(n.value()));
        List<TreeRule<Expr>> rules = List.of(
                power.children(base, Pattern.equalTo(new Number(1))).rewrite("first-power", m -> m.get(BASE)),
                power.children(name, small.as(EXPONENT)).rewrite("small-power", Calc::multiplyOnce),
                power.rewrite("any-power", m -> new Form("pow", m.node().arguments())));
        return Transform.of(TreeShape.ofRecords(Expr.class), rules)
                .onRewrite((rule, _, _) -> System.out.println("  rule " + rule.name()))
                .toFixedPoint()
                .apply(tree);
    }

    private static Expr multiplyOnce(Match<Form> match) {
        Expr lower = new Form("^", match.get(BASE), new Number(match.get(EXPONENT).value() - 1));
        return new Form("*", lower, match.get(BASE));
    }

    // 4. The translation. Every value is an `f64`.

    record Translator(ModuleBuilder module, FunctionBuilder out, Map<String, Variable> scope) {
        static ModuleBuilder translate(String name, List<String> parameters, Expr body) {
            var module = new ModuleBuilder(name);
            FunctionBuilder out = module.function(name, F64, numbers(parameters.size()));
            Map<String, Variable> scope = new HashMap<>();
            for (int i = 0; i < parameters.size(); i++) scope.put(parameters.get(i), out.variable(out.parameter(i)));
            out.returnWith(new Translator(module, out, scope).value(body));
            return module;
        }

        Value value(Expr expr) {
            return switch (expr) {
                case Number number -> Constant.f64(number.value());
                case Name name when scope.containsKey(name.text()) -> scope.get(name.text()).get();
                case Name name -> throw new IllegalArgumentException("'" + name.text() + "' is not a parameter");
                case Form form -> form(form);
            };
        }

        private Value form(Form form) {
            return switch (form.head()) {
                case "+" -> out.add(value(form.get(0)), value(form.get(1)));
                case "-" -> out.subtract(value(form.get(0)), value(form.get(1)));
                case "*" -> out.multiply(value(form.get(0)), value(form.get(1)));
                case "/" -> out.divide(value(form.get(0)), value(form.get(1)));
                case "<" -> out.convert(F64, out.less(value(form.get(0)), value(form.get(1))));
                case "if" -> choice(form);
                case "sum" -> sum(form);
                default -> call(form);
            };
        }

        /// `(if condition then otherwise)`
        private Value choice(Form form) {
            Variable result = out.variable(Constant.f64(0));
            out.ifElse(
                    out.notEqual(value(form.get(0)), Constant.f64(0)),
                    () -> result.set(value(form.get(1))),
                    () -> result.set(value(form.get(2))));
            return result.get();
        }

        /// `(sum counter first last term)`
        private Value sum(Form form) {
            Variable total = out.variable(Constant.f64(0));
            Variable counter = out.variable(value(form.get(1)));
            Value last = value(form.get(2));
            var inner = new Translator(module, out, new HashMap<>(scope));
            inner.scope.put(((Name) form.get(0)).text(), counter);
            out.whileLoop(() -> out.lessOrEqual(counter.get(), last), () -> {
                total.set(out.add(total.get(), inner.value(form.get(3))));
                counter.set(out.add(counter.get(), Constant.f64(1)));
            });
            return total.get();
        }

        /// The callee may be this function, an earlier line's, a callback or the C library's.
        private Value call(Form form) {
            Function callee = module.declare(form.head(), F64, numbers(form.arguments().size()));
            return out.call(callee, form.arguments().stream().map(this::value).toArray(Value[]::new));
        }

        private static Type[] numbers(int count) {
            return Collections.nCopies(count, F64).toArray(Type[]::new);
        }
    }

    // 5. The JIT.

    public static void main(String[] arguments) {
        Jit jit = new Jit().withCallback("show", DoubleUnaryOperator.class, x -> {
            System.out.println("  show " + x);
            return x;
        });
        try (Arena definitions = Arena.ofConfined()) {
            for (String line : arguments.length > 0 ? arguments : DEMONSTRATION) {
                System.out.println(line);
                Expr tree = simplify(parse(line));
                if (tree instanceof Form form && form.head().equals("def")) {
                    jit = jit.withModule(jit.compile(definition(form), definitions));
                } else {
                    System.out.println("  = " + evaluate(jit, tree));
                }
            }
        }
    }

    /// `(def name (parameters) body)`
    private static ModuleBuilder definition(Form form) {
        Form list = (Form) form.get(1);
        List<String> parameters = new ArrayList<>(List.of(list.head()));
        for (Expr parameter : list.arguments()) parameters.add(((Name) parameter).text());
        return Translator.translate(((Name) form.get(0)).text(), parameters, form.get(2));
    }

    /// An expression's code is freed as soon as it has run.
    private static double evaluate(Jit jit, Expr tree) {
        try (Arena arena = Arena.ofConfined()) {
            NativeModule code = jit.compile(Translator.translate("line", List.of(), tree), arena);
            return code.function("line", DoubleSupplier.class).getAsDouble();
        }
    }
}
