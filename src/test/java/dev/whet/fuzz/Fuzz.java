package dev.whet.fuzz;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `scripts/fuzz`: runs Jazzer on each subject in turn.
@Command(name = "scripts/fuzz", description = "Fuzz Whet's readers with Jazzer.", mixinStandardHelpOptions = true)
final class Fuzz implements Callable<Integer> {
    static final String SEEDS = "seeds";
    static final String FAULTS = "faults";

    private static final String CORPUS = "corpus";
    private static final int SCRIPTS = 300;
    private static final int FAULTS_PER_RUN = 20;
    private static final int SECONDS_PER_INPUT = 60;
    private static final Pattern SUMMARY = Pattern.compile("Done (\\d+) runs in (\\d+) second");

    @Parameters(paramLabel = "READER", description = "Any of ${COMPLETION-CANDIDATES}; by default, all.")
    private List<Subject> subjects = List.of(Subject.values());

    @Option(names = "--minutes", paramLabel = "N", description = "For each reader (default: ${DEFAULT-VALUE}).")
    private double minutes = 15;

    @Option(names = "--folder", paramLabel = "DIR", description = "For inputs and logs (default: ${DEFAULT-VALUE}).")
    private Path folder = Path.of("target/fuzz");

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Fuzz())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean clean = true;
        for (Subject subject : subjects) clean &= fuzz(subject, folder.resolve(subject.id()));
        return clean ? 0 : 1;
    }

    /// Returns whether the run went its whole time and found nothing.
    private boolean fuzz(Subject subject, Path home) throws IOException, InterruptedException {
        if (!Files.exists(home.resolve(SEEDS))) plant(subject, home);
        Files.createDirectories(home.resolve(FAULTS));
        Path log = home.resolve("log");
        int status = new ProcessBuilder(jazzer(subject, home))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        String printed = Files.readString(log, StandardCharsets.ISO_8859_1);
        long found = printed.lines()
                .filter(line -> line.startsWith("== Java Exception"))
                .count();
        Matcher summary = SUMMARY.matcher(printed);
        String extent = summary.find() ? summary.group(1) + " inputs in " + summary.group(2) + " s" : "stopped early";
        System.out.printf("%-12s  %s, %d faults; see %s%n", subject.id(), extent, found, log);
        return status == 0 && found == 0;
    }

    /// Jazzer starts from the seeds themselves, and from random scripts that edit them.
    private static void plant(Subject subject, Path home) throws IOException {
        Path corpus = Files.createDirectories(home.resolve(CORPUS));
        var random = new Random(0);
        for (int i = 0; i < SCRIPTS; i++) {
            var script = new byte[EditScript.LENGTH_WITH_ONE_EDIT];
            random.nextBytes(script);
            script[0] = EditScript.MARK;
            Files.write(corpus.resolve("script-" + i), script);
        }
        Seeds.save(Seeds.of(subject), home.resolve(SEEDS));
    }

    private List<String> jazzer(Subject subject, Path home) {
        Path faults = home.resolve(FAULTS);
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-ea",
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + JazzerTarget.class.getName(),
                "--target_args=" + subject.id() + " " + home.toString().replace(" ", "\\ "),
                "--instrumentation_includes=" + subject.instrumented,
                "--custom_hook_includes=" + subject.instrumented,
                "--keep_going=" + FAULTS_PER_RUN,
                "--reproducer_path=" + faults,
                "-artifact_prefix=" + faults + "/",
                "-max_len=" + Seeds.LONGEST,
                "-max_total_time=" + Math.max(1, Math.round(minutes * 60)),
                "-timeout=" + SECONDS_PER_INPUT,
                "-rss_limit_mb=0",
                home.resolve(CORPUS).toString(),
                home.resolve(SEEDS).toString());
    }
}
