package dev.whet.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `scripts/differential`: long runs of each [Trial], in one JVM.
@Command(
        name = "scripts/differential",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Compare Whet with its peers on random programs, going on from where the last run stopped.")
final class Differential implements Callable<Integer> {
    @Parameters(
            paramLabel = "KIND",
            description = "csmith, loops, ir, expressions, abi or encoder; by default all, in turn.")
    private List<Trial> trials = List.of(Trial.values());

    @Option(names = "--minutes", paramLabel = "N", description = "Stop after this long (default: ${DEFAULT-VALUE}).")
    private double minutes = 10;

    @Option(names = "--programs", paramLabel = "N", description = "Stop a kind once this many in a row have agreed.")
    private long goal = Long.MAX_VALUE;

    @Option(names = "--seed", paramLabel = "N", description = "Go on from this seed, and count those in a row anew.")
    private Long seed;

    @Option(
            names = "--folder",
            paramLabel = "DIR",
            description = "Where counts and failures are kept (default: ${DEFAULT-VALUE}).")
    private Path folder = Path.of("target", "differential");

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Differential())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Map<String, Campaign> campaigns = new LinkedHashMap<>();
        for (Trial trial : trials) {
            String name = trial.name().toLowerCase(Locale.ROOT);
            campaigns.put(name, new Campaign(name, trial::compare, folder.toAbsolutePath()));
            if (seed != null) campaigns.get(name).restartAt(seed);
        }
        boolean allAgreed = takeTurns(campaigns.values());
        System.out.printf("%-12s %10s %10s %10s %10s%n", "kind", "next seed", "programs", "in a row", "failures");
        campaigns.forEach((name, campaign) -> {
            Campaign.Progress now = campaign.progress();
            System.out.printf(
                    "%-12s %10d %10d %10d %10d%n", name, now.nextSeed(), now.programs(), now.inARow(), now.failures());
        });
        return allAgreed ? 0 : 1;
    }

    private boolean takeTurns(Collection<Campaign> campaigns) throws IOException {
        long start = System.nanoTime();
        boolean allAgreed = true;
        Deque<Campaign> waiting = new ArrayDeque<>(campaigns);
        while (!waiting.isEmpty() && System.nanoTime() - start < minutes * TimeUnit.MINUTES.toNanos(1)) {
            Campaign campaign = waiting.removeFirst();
            if (campaign.progress().inARow() >= goal) continue;
            Path files = campaign.folderOf(campaign.progress().nextSeed());
            if (!campaign.step()) {
                System.out.println("failed: see " + files.resolve("failure.txt"));
                allAgreed = false;
            }
            waiting.addLast(campaign);
        }
        return allAgreed;
    }
}
