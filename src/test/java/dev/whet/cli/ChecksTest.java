package dev.whet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A checker that let everything through would pass every file test.
class ChecksTest {
    private static final List<String> OUTPUT = List.of("entry:", "  %0 = add  i32 %x, 1", "  store $a, %0", "  return");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | CHECK: add i32 %x, 1 / CHECK-NEXT: store $a / CHECK-NOT: add
            true  | CHECK: %{{[0-9]{1}}} = {{add.*}} / CHECK-NOT: mul / CHECK: return
            false | CHECK: store / CHECK: add
            false | CHECK: entry / CHECK-NEXT: store
            false | CHECK: return / CHECK-NEXT: {{.*}}
            false | CHECK: entry / CHECK-NOT: store / CHECK: return
            false | CHECK-NOT: return
            false | CHECK: a.d
            """)
    void checksMatchInOrder(boolean passes, String checks) {
        List<String> lines =
                Stream.of(checks.split(" / ", -1)).map(line -> "; " + line).toList();
        assertEquals(passes, new Checks(lines).firstFailure(OUTPUT).isEmpty());
    }
}
