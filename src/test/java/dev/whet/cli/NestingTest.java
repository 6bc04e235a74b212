package dev.whet.cli;

import static dev.whet.cli.Commands.whet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Each way of nesting C works far beyond real use, and past the limit is refused with a message.
class NestingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            return    | (           | x    | )     | ;
            return    | -~          | x    | ''    | ;
            return    | (long)      | x    | ''    | ;
            return    | ''          | x    | +x    | ;
            return    | ''          | x    | ',x'  | ;
            return    | x?x:        | x    | ''    | ;
            return    | x=          | x    | ''    | ;
            return    | f(          | x    | )     | ;
            ''        | {           | x++; | }     | ''
            ''        | if(x);else  | x++; | ''    | ''
            int       | *           | p    | ''    | ;
            int       | (           | p    | )     | ;
            int p     | ''          | ''   | [1]   | ;
            int p =   | {           | 1    | }     | ;
            ''        | typeof(     | int  | )     | p;
            ''        | struct{     | int  | ' m;}'| p;
            """)
    void hasALimit(String before, String open, String core, String close, String after, @TempDir Path folder)
            throws IOException {
        for (int depth : new int[] {2_000, 110_000}) {
            String body = before + " " + (open + " ").repeat(depth) + core + close.repeat(depth) + after;
            Path file = Files.writeString(folder.resolve("deep.c"), "int f(int x) { " + body + " }");
            Commands.Result result = whet("opt", file);
            if (depth < 10_000) result.succeeded();
            else result.failed(1, "0000 levels deep");
        }
    }
}
