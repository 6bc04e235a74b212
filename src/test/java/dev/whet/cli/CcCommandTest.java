package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.filesIn;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static dev.whet.cli.Commands.whetProcess;
import static dev.whet.cli.Commands.whetWithInput;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// `whet cc`'s command line, and how it treats files.
class CcCommandTest {
    private static final String HELLO = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";

    @TempDir
    Path folder;

    @Test
    void namesOutputsAsGccDoes() throws Exception {
        write("src/hello.c", HELLO);
        for (String goal : List.of("-c", "-S", "-O2")) {
            run(whetProcess("cc", goal, "src/hello.c").directory(folder.toFile()), "")
                    .succeeded();
        }
        assertEquals(List.of("a.out", "hello.o", "hello.s", "src"), listing());
        assertEquals("hello\n", run(folder.resolve("a.out")).succeeded());
    }

    @Test
    void linksSourcesObjectsAndArchives() throws Exception {
        whet("cc", "-c", write("one.c", "int one(void) { return 1; }"), "-o", path("one.o"))
                .succeeded();
        whet("cc", "-c", write("ten.c", "int ten(void) { return 10; }"), "-o", path("ten.o"))
                .succeeded();
        run("ar", "rcs", path("libten.a"), path("ten.o")).succeeded();
        Path main = write("main.c", """
                #include <stdio.h>
                int one(void), ten(void), hundred(void);
                int main(void) { printf("%d", one() + ten() + hundred()); }
                """);
        Path other = write("other file.c", "int hundred(void) { return 100; }");

        assertEquals("111", buildAndRun(folder, main, path("one.o"), other, "-L", folder, "-lten"));
        assertEquals("111", buildAndRun(folder, "-static", main, path("one.o"), other, path("libten.a")));
        assertEquals("111", buildAndRun(folder, main, other, "-Wl," + path("one.o") + "," + path("ten.o")));
    }

    @Test
    void appliesMacrosAndPathsInOrder() throws Exception {
        write("first/name.h", "first\n");
        write("second/name.h", "second\n");
        write("quoted/name.h", "quoted\n");
        Path forced = write("forced.h", "#define C forced\n");
        Path source = write("a.c", "#include <name.h>\n#include \"name.h\"\nA B C __STDC_VERSION__ _REENTRANT\n");

        String text = whet(
                        List.of("cc", "-E", "-P", "-DA=1", "-D", "B", "-UB", "-std=c99", "-pthread"),
                        List.of("-isystem", path("second"), "-I" + path("first"), "-iquote", path("quoted")),
                        List.of("-include", forced, source))
                .succeeded();
        assertEquals("first\nquoted\n1 B forced 199901L 1\n", text);
    }

    @Test
    void readsStandardInputAndResponseFiles() throws Exception {
        Path options = write("options", "-E -P\n'-DTEXT=\"a b\"' -DOTHER=c\\ d");
        assertEquals(
                "\"a b\" c d\n",
                whetWithInput("TEXT OTHER", "cc", "@" + options, "-xc", "-").succeeded());

        write("options", "@" + options);
        whet("cc", "@" + options).failed(2, "too many other @files");
    }

    @Test
    void writesRulesForMake() throws Exception {
        Path header = write("my header.h", "#include <stdio.h>\n");
        Path source = write("a.c", "#include \"my header.h\"\nint x;\n");
        String escaped = header.toString().replace(" ", "\\ ");

        whet("cc", "-c", "-MMD", "-MP", source, "-o", path("out.o")).succeeded();
        assertEquals(
                path("out.o") + ": " + source + " \\\n " + escaped + "\n" + escaped + ":\n",
                Files.readString(path("out.d")));
        String rule = whet("cc", "-M", "-MT", "goal", source).succeeded();
        assertTrue(rule.startsWith("goal: ") && rule.contains("/usr/include/stdio.h"), rule);
    }

    @Test
    void acceptsFlagsThatOnlyTune() throws Exception {
        String flags = "-O3 -g -Wall -Wextra -Wno-unused -pedantic -pipe -march=native -mtune=generic -funroll-loops"
                + " -fno-omit-frame-pointer -fno-common -fno-stack-protector -flto --param max-inline-insns-auto=9";
        assertEquals("hello\n", buildAndRun(folder, List.of(flags.split(" ", -1)), write("a.c", HELLO)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-m32",
                "-mavx2",
                "-fshort-wchar",
                "-fsanitize=address",
                "-fopenmp",
                "-Wp,-x",
                "-ftree-x",
                "-march=x",
                "-ffp-contract=x",
                "-CC",
                "-pg",
                "-O2x"
            })
    void refusesOtherFlagsByName(String flag) throws Exception {
        whet("cc", flag, "-c", write("a.c", HELLO), "-o", path("a.o")).failed(2, "'" + flag + "'");
    }

    @Test
    void wrapsSignedOverflowWhenAsked() throws Exception {
        Path source = write("a.c", """
                #include <stdio.h>
                __attribute__((noinline)) int grows(int x) { return x + 1 > x; }
                volatile int greatest = 2147483647;
                int main(void) { printf("%d", grows(greatest)); }
                """);
        assertEquals("0", buildAndRun(folder, "-O2", "-fwrapv", source));
    }

    @Test
    void letsTypesAliasWhenAsked() throws Exception {
        Path source = write("a.c", """
                #include <stdio.h>
                int overwrite(int *i, float *f) { *i = 1; *f = 0; return *i; }
                int (*volatile call)(int *, float *) = overwrite;
                int main(void) { int x; printf("%d", call(&x, (float *)&x)); }
                """);
        assertEquals("0", buildAndRun(folder, "-O2", "-fno-strict-aliasing", source));
    }

    @Test
    void showsSilencesOrPromotesWarnings() throws Exception {
        List<Object> command = List.of("cc", "-fsyntax-only", write("a.c", "int f(void) { return g(); }"));
        whet(command).failed(0, "a.c:1:22: warning:");
        assertEquals(new Result(0, "", ""), whet(command, "-w"));
        whet(command, "-Werror").failed(1, "a.c:1:22: error:");
    }

    @Test
    void reportsEveryBadFileAndLeavesNothing() throws Exception {
        Result result = whet("cc", write("a.c", "int a = ;"), write("b.c", "int b = c;"), "-o", path("program"));
        result.failed(1, "a.c:1:9: error:");
        result.failed(1, "b.c:1:9: error:");
        assertEquals(List.of("a.c", "b.c"), listing());
    }

    @Test
    void failedLinkLeavesNothing() throws Exception {
        write("a.c", "void absent(void); int main(void) { absent(); }");
        ProcessBuilder command = whetProcess("cc", "a.c").directory(folder.toFile());
        command.environment().put("TMPDIR", folder.toString());
        run(command, "").failed(1, "absent");
        assertEquals(List.of("a.c"), listing());
    }

    @Test
    void neverOverwritesAnInput() throws Exception {
        Path source = write("a.c", HELLO);
        Path link = Files.createSymbolicLink(path("link"), source);
        whet("cc", source, "-o", folder.resolve("./a.c")).failed(2, "would overwrite the input");
        whet("cc", "-E", source, "-o", link).failed(2, "would overwrite the input");
        whet("cc", "-c", "-MD", "-MF", source, source, "-o", path("a.o")).failed(2, "would overwrite the input");
        assertEquals(HELLO, Files.readString(source));
    }

    @Test
    void writesThroughPipesAndLinks() throws Exception {
        Path source = write("a.c", "word\n");
        run("mkfifo", path("pipe")).succeeded();
        Process reader = new ProcessBuilder("cat", path("pipe").toString()).start();
        whet("cc", "-E", "-P", source, "-o", path("pipe")).succeeded();
        assertEquals("word\n", new String(reader.getInputStream().readAllBytes(), StandardCharsets.UTF_8));

        Path link = Files.createSymbolicLink(path("link"), path("real"));
        whet("cc", "-E", "-P", source, "-o", link).succeeded();
        assertEquals("word\n", Files.readString(path("real")));
    }

    @Test
    void explainsWrongCommandLines() throws Exception {
        Path source = write("a.c", HELLO);
        whet("cc").failed(2, "no input files");
        whet("cc", source, "-o").failed(2, "'-o' needs a value");
        whet("cc", "-std=c12", source).failed(2, "did you mean 'c11'?");
        whet("cc", "-c", source, source, "-o", path("a.o")).failed(2, "'-o' names one file");
        whet("cc", write("a.cpp", "")).failed(2, "a language that Whet does not compile");
        whet("cc", path("absent.c")).failed(1, "absent.c': No such file or directory");
        whet("cc", path("absent.o")).failed(1, "absent.o': No such file or directory");
        whet("cc", "-c", source, "-o", path("absent/a.o")).failed(1, "cannot write '" + path("absent/a.o"));
    }

    @Test
    void saysHowToInstallALinker() throws Exception {
        ProcessBuilder command = whetProcess("cc", write("a.c", HELLO), "-o", path("program"));
        command.environment().put("PATH", folder.toString());
        run(command, "").failed(1, "apt install gcc");
    }

    @Test
    void refusesToLinkWithItself() throws Exception {
        String words = whetProcess("cc").command().stream()
                .map(word -> "'" + word + "'")
                .collect(Collectors.joining(" "));
        // The wrapper works only once, so that a failure of this test cannot start processes without end.
        Path wrapper = write("cc", "#!/bin/sh\n[ -z \"$WRAPPED\" ] || exit 9\nWRAPPED=1 exec " + words + " \"$@\"\n");
        assertTrue(wrapper.toFile().setExecutable(true));
        ProcessBuilder command = whetProcess("cc", write("a.c", HELLO), "-o", path("program"));
        command.environment().put("PATH", folder.toString());
        run(command, "").failed(1, "runs Whet, but linking needs the system's own");
    }

    private Path path(String name) {
        return folder.resolve(name);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.writeString(path(name), text);
    }

    private List<String> listing() throws IOException {
        return filesIn(folder.toString(), "").stream()
                .map(file -> file.getFileName().toString())
                .toList();
    }
}
