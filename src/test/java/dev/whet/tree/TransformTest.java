package dev.whet.tree;

import static dev.whet.tree.Sample.SHAPE;
import static dev.whet.tree.Sample.add;
import static dev.whet.tree.Sample.group;
import static dev.whet.tree.Sample.num;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.tree.Sample.Group;
import dev.whet.tree.Sample.Name;
import dev.whet.tree.Sample.Num;
import dev.whet.tree.Sample.Op;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TransformTest {
    private final Capture<Num> left = Capture.named("left");
    private final Capture<Num> right = Capture.named("right");
    private final Pattern<Num> number = Pattern.of(Num.class);
    private final TreeRule<Sample> fold = Pattern.of(Op.class)
            .children(number.as(left), number.as(right))
            .rewrite(
                    "fold",
                    match -> num(match.get(left).value() + match.get(right).value()));
    private final TreeRule<Sample> increment =
            number.rewrite("increment", match -> num(match.node().value() + 1));

    @Test
    void theOrderDecidesHowFarOneWalkGets() {
        Sample tree = add(add(num(1), num(2)), num(3));
        assertEquals(add(num(3), num(3)), Transform.of(SHAPE, fold).apply(tree));
        assertEquals(num(6), Transform.of(SHAPE, fold).bottomUp().apply(tree));

        TreeRule<Sample> expand = Pattern.of(Name.class).rewrite("expand", _ -> tree);
        Transform<Sample> both = Transform.of(SHAPE, fold, expand);
        assertEquals(tree, both.bottomUp().apply(new Name("six")));
        assertEquals(num(6), both.toFixedPoint().apply(new Name("six")));
    }

    @Test
    void combinedRulesTakeTurnsAtEachNode() {
        assertEquals(num(4), Transform.of(SHAPE, fold, increment).apply(add(num(1), num(2))));
    }

    @Test
    void whatDidNotChangeIsShared() {
        Sample untouched = add(new Name("x"), num(1));
        Group result = (Group) Transform.of(SHAPE, fold).apply(group(untouched, add(num(1), num(2))));
        assertSame(untouched, result.items().getFirst());
        assertSame(untouched, Transform.of(SHAPE, fold).toFixedPoint().apply(untouched));
    }

    @Test
    void nodesAreDeletedWhereTheShapeAllows() {
        Transform<Sample> names = Transform.of(SHAPE, Pattern.of(Name.class).delete("unname"));
        Name name = new Name("x");
        assertEquals(group(num(1), num(2)), names.apply(new Group(List.of(num(1), name, num(2)), Optional.of(name))));
        assertTrue(names.applyOrDelete(name).isEmpty());
        var refusal = assertThrows(IllegalArgumentException.class, () -> names.apply(add(name, num(1))));
        assertEquals("Op.left cannot be deleted", refusal.getMessage());
    }

    @Test
    void limitsKeepAWalkToOneBlock() {
        Sample tree = group(num(1), add(num(1), num(1)), group(num(1)));
        Transform<Sample> all = Transform.of(SHAPE, increment);
        assertEquals(
                group(num(2), add(num(2), num(2)), group(num(1))),
                all.minDepth(1).descendUntil(Pattern.of(Group.class)).apply(tree));
        assertSame(tree, all.descendUntil(Pattern.of(Group.class)).apply(tree));
        assertEquals(
                group(num(2), add(num(1), num(1)), group(num(1))),
                all.maxDepth(1).apply(tree));
        assertEquals(
                group(num(1), add(num(2), num(2)), group(num(2))),
                all.minDepth(2).apply(tree));
    }

    @Test
    void aWrappedNodeIsNotWrappedAgain() {
        assertEquals(group(num(1)), number.transform(SHAPE, num(1), match -> group(match.node())));
    }

    @Test
    void onlyTheRulesThatKeepFiringAreNamed() {
        TreeRule<Sample> there = Pattern.equalTo(num(3)).rewrite("there", _ -> num(4));
        TreeRule<Sample> back = Pattern.equalTo(num(4)).rewrite("back", _ -> num(3));
        Transform<Sample> cycle = Transform.of(SHAPE, fold, there, back).toFixedPoint();
        var failure = assertThrows(UnsettledRulesException.class, () -> cycle.apply(add(num(1), num(2))));
        assertEquals("rules 'there', 'back' never settle", failure.getMessage());

        Transform<Sample> growth = Transform.of(SHAPE, number.rewrite("grow", _ -> group(num(0))));
        assertEquals(
                List.of("grow"),
                assertThrows(UnsettledRulesException.class, () -> growth.apply(num(1)))
                        .rules());
    }

    @Test
    void depthAndLengthTakeNoStack() {
        int size = 100_000;
        Sample deep = num(0);
        for (int i = 0; i < size; i++) deep = add(deep, num(1));
        assertEquals(num(size), Transform.of(SHAPE, fold).toFixedPoint().apply(deep));
        assertEquals(num(size), Transform.of(SHAPE, fold).bottomUp().apply(deep));
        assertEquals(
                size,
                Pattern.equalTo(num(2))
                        .all(SHAPE, Transform.of(SHAPE, increment).apply(deep))
                        .size());

        Sample wide = new Group(Collections.nCopies(size, add(num(1), num(2))), Optional.empty());
        assertEquals(
                Collections.nCopies(size, num(3)),
                ((Group) Transform.of(SHAPE, fold).apply(wide)).items());
    }

    @Test
    void aRewriteDoesNotRevisitWhatHasSettled() {
        int size = 10_000;
        Sample deep = new Name("x");
        for (int i = 0; i < size; i++) deep = new Op("-", deep, num(1));
        int[] attempts = {0};
        TreeRule<Sample> rule = Pattern.of(Op.class)
                .where(op -> ++attempts[0] > 0 && op.operator().equals("-"))
                .rewrite("plus", match -> add(match.node().left(), num(-1)));
        Transform.of(SHAPE, rule).toFixedPoint().apply(deep);
        assertEquals(2 * size, attempts[0]);
    }

    @Test
    void anyClassCanBeGivenAShape() {
        final class Folder {
            final String name;
            final List<Folder> inside;

            Folder(String name, List<Folder> inside) {
                this.name = name;
                this.inside = inside;
            }
        }
        TreeShape<Folder> shape = TreeShape.of(
                Folder.class, folder -> folder.inside, (folder, inside) -> new Folder(folder.name, inside));
        Folder kept = new Folder("src", List.of());
        Folder root = new Folder("", List.of(new Folder(".git", List.of()), kept));
        TreeRule<Folder> hide = Pattern.of(Folder.class)
                .with("name", folder -> folder.name, Pattern.regex("\\..*"))
                .delete("hide");
        assertEquals(List.of(kept), Transform.of(shape, hide).apply(root).inside);
    }
}
