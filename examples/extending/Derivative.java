import dev.whet.tree.Capture;
import dev.whet.tree.Match;
import dev.whet.tree.Pattern;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeRule;
import dev.whet.tree.TreeShape;
import java.util.List;

/// Patterns on a tree that Whet knows nothing about: differentiates a formula, and tidies the result.
///
///     java -cp "$(whet plugin --class-path)" Derivative.java
public final class Derivative {
    sealed interface Formula {}

    record Number(int value) implements Formula {}

    record Name(String text) implements Formula {}

    record Sum(Formula left, Formula right) implements Formula {}

    record Product(Formula left, Formula right) implements Formula {}

    /// The derivative by `x`, not yet worked out.
    record D(Formula of) implements Formula {}

    private static final TreeShape<Formula> SHAPE = TreeShape.ofRecords(Formula.class);
    private static final Capture<Formula> U = Capture.named("u");
    private static final Capture<Formula> V = Capture.named("v");

    public static void main(String[] arguments) {
        Formula x = new Name("x");
        Formula formula = new Sum(new Product(x, x), new Product(new Name("k1"), x));
        Formula derivative = Transform.of(SHAPE, rules()).toFixedPoint().apply(new D(formula));
        System.out.println("d/dx " + show(formula) + " = " + show(derivative));

        Pattern<Name> coefficient = Pattern.of(Name.class).with("text", Name::text, Pattern.regex("k([0-9]+)"));
        for (Match<Name> match : coefficient.all(SHAPE, derivative)) {
            System.out.println(
                    "it uses coefficient " + match.attribute("text").groups().group(1));
        }
    }

    private static List<TreeRule<Formula>> rules() {
        Pattern<Formula> u = Pattern.of(Formula.class).as(U);
        Pattern<Formula> v = Pattern.of(Formula.class).as(V);
        Pattern<Formula> zero = Pattern.equalTo(new Number(0));
        Pattern<Formula> one = Pattern.equalTo(new Number(1));
        Pattern<Sum> sum = Pattern.of(Sum.class);
        Pattern<Product> product = Pattern.of(Product.class);
        Pattern<D> d = Pattern.of(D.class);
        return List.of(
                d.children(Pattern.equalTo(new Name("x"))).rewrite("d-x", _ -> new Number(1)),
                d.children(Pattern.any().children()).rewrite("d-constant", _ -> new Number(0)),
                d.children(sum.children(u, v)).rewrite("d-sum", m -> new Sum(new D(m.get(U)), new D(m.get(V)))),
                d.children(product.children(u, v)).rewrite("d-product", Derivative::productRule),
                sum.childrenInEitherOrder(u, zero).rewrite("add-zero", m -> m.get(U)),
                sum.children(u, u).rewrite("double", m -> new Product(new Number(2), m.get(U))),
                product.childrenInEitherOrder(u, zero).rewrite("times-zero", _ -> new Number(0)),
                product.childrenInEitherOrder(u, one).rewrite("times-one", m -> m.get(U)));
    }

    private static Formula productRule(Match<D> match) {
        Formula u = match.get(U);
        Formula v = match.get(V);
        return new Sum(new Product(new D(u), v), new Product(u, new D(v)));
    }

    private static String show(Formula formula) {
        return switch (formula) {
            case Number number -> Integer.toString(number.value());
            case Name name -> name.text();
            case Sum sum -> "(" + show(sum.left()) + " + " + show(sum.right()) + ")";
            case Product product -> show(product.left()) + "*" + show(product.right());
            case D d -> "d(" + show(d.of()) + ")";
        };
    }
}
