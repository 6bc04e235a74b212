package dev.whet.tree;

import static dev.whet.tree.Sample.SHAPE;
import static dev.whet.tree.Sample.add;
import static dev.whet.tree.Sample.group;
import static dev.whet.tree.Sample.num;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.tree.Sample.Group;
import dev.whet.tree.Sample.Name;
import dev.whet.tree.Sample.Num;
import dev.whet.tree.Sample.Op;
import java.util.List;
import org.junit.jupiter.api.Test;

class PatternTest {
    private final Pattern<Num> number = Pattern.of(Num.class);
    private final Pattern<Op> operation = Pattern.of(Op.class);

    @Test
    void firstExactAndAllGoInPreorder() {
        Sample inner = add(num(1), num(2));
        Sample tree = group(add(inner, num(3)), add(num(4), num(5)));
        Pattern<Op> constants = operation.children(number, number);
        assertTrue(constants.exact(SHAPE, tree).isEmpty());
        assertSame(inner, constants.first(SHAPE, tree).orElseThrow().node());
        assertEquals(3, operation.all(SHAPE, tree).size());
        assertEquals(
                List.of(1, 2, 3, 4, 5),
                number.all(SHAPE, tree).stream().map(m -> m.node().value()).toList());
    }

    @Test
    void aMatchMirrorsItsPattern() {
        Pattern<Op> pattern = operation
                .with("operator", Op::operator, Pattern.anyOf(Pattern.equalTo("-"), Pattern.equalTo("+")))
                .children(
                        Pattern.of(Name.class).with("text", Name::text, Pattern.regex("t([0-9]+)")),
                        number.with(
                                "value", Num::value, Pattern.of(Integer.class).where(value -> value > 0)));
        Match<Op> match = pattern.exact(SHAPE, add(new Name("t42"), num(7))).orElseThrow();
        assertEquals("+", match.attribute("operator").node());
        assertEquals("42", match.child(0).attribute("text").groups().group(1));
        assertEquals(7, match.child(1).attribute("value").node());
        assertThrows(IllegalArgumentException.class, () -> match.attribute("opertor"));
        assertTrue(pattern.exact(SHAPE, add(new Name("t42"), num(0))).isEmpty());
        assertTrue(pattern.exact(SHAPE, add(new Name("at42"), num(7))).isEmpty());
        assertTrue(pattern.exact(SHAPE, new Op("*", new Name("t42"), num(7))).isEmpty());
    }

    @Test
    void aLateFailureRevisesAnEarlyChoice() {
        Capture<Sample> shared = Capture.named("shared");
        Pattern<Sample> x = Pattern.of(Sample.class).as(shared);
        Pattern<Op> swapped = operation.childrenInEitherOrder(x, Pattern.any());
        Pattern<Op> listed = Pattern.anyOf(operation.children(x, Pattern.any()), operation.children(Pattern.any(), x));
        for (Pattern<Op> term : List.of(swapped, listed)) {
            Pattern<Op> common = operation.children(term, term);
            for (Sample left : List.of(add(num(1), num(2)), add(num(2), num(1)))) {
                for (Sample right : List.of(add(num(2), num(3)), add(num(3), num(2)))) {
                    assertEquals(
                            num(2),
                            common.exact(SHAPE, add(left, right)).orElseThrow().get(shared));
                }
                assertTrue(common.exact(SHAPE, add(left, add(num(3), num(4)))).isEmpty());
            }
        }
    }

    @Test
    void aFailedAlternativeLeavesNoCapture() {
        Capture<Num> lost = Capture.named("lost");
        Capture<Num> kept = Capture.named("kept");
        Pattern<Op> either = Pattern.anyOf(
                operation.children(number.as(lost), Pattern.of(Name.class)),
                operation.children(number, number.as(kept)));
        Match<Op> match = either.exact(SHAPE, add(num(1), num(2))).orElseThrow();
        assertFalse(match.has(lost));
        assertEquals(num(2), match.get(kept));
    }

    @Test
    void aRepeatedCaptureIsTheSameTreeAtAnyDepth() {
        Pattern<Sample> x = Pattern.of(Sample.class).as(Capture.named("x"));
        Pattern<Op> twice = operation.children(x, x);
        assertTrue(twice.exact(SHAPE, add(chain(1), chain(1))).isPresent());
        assertTrue(twice.exact(SHAPE, add(chain(1), chain(2))).isEmpty());
    }

    @Test
    void childrenCanBeCountedLeftOpenOrTakenEitherWay() {
        Sample tree = group(new Name("a"), num(1));
        Pattern<Group> list = Pattern.of(Group.class);
        assertTrue(list.children(Pattern.any()).exact(SHAPE, tree).isEmpty());
        assertTrue(list.childrenStartingWith(Pattern.of(Name.class))
                .exact(SHAPE, tree)
                .isPresent());
        Match<Group> swapped = list.childrenInEitherOrder(number, Pattern.any())
                .exact(SHAPE, tree)
                .orElseThrow();
        assertEquals(num(1), swapped.child(0).node());
    }

    private static Sample chain(int innermost) {
        Sample tree = num(innermost);
        for (int i = 0; i < 100_000; i++) tree = add(tree, num(i));
        return tree;
    }
}
