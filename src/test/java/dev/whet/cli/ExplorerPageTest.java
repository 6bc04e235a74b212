package dev.whet.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/// Uses the pages of `whet explore` in Chromium, as a reader would.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExplorerPageTest {
    private static final String SUM = """
            static int square(int x) { return x * x; }

            int sum(int *items, int count, int scale) {
                int total = 0;
                for (int i = 0; i < count; i++)
                    total += items[i] ^ square(scale);
                return total;
            }
            """;

    private final List<String> complaints = new ArrayList<>();
    private Playwright playwright;
    private Page page;
    private Path folder;
    private Path sum;

    @BeforeAll
    void launch(@TempDir Path temporary) throws IOException {
        folder = temporary;
        sum = explore(Files.writeString(folder.resolve("sum.c"), SUM), "-O1", "--against=O0");
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
        Browser browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium())
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync")));
        page = browser.newPage(new Browser.NewPageOptions()
                .setViewportSize(1400, 900)
                .setOffline(true)
                .setColorScheme(ColorScheme.LIGHT));
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> complaints.add(message.text()));
        page.onRequest(request -> {
            if (!request.isNavigationRequest()) complaints.add("asked for " + request.url());
        });
    }

    private static Path chromium() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> Path.of(directory, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("there is no 'chromium' on the PATH; ./test installs Debian's"));
    }

    @AfterEach
    void thePageHadNoErrorAndFetchedNothing() {
        List<String> heard = List.copyOf(complaints);
        complaints.clear();
        assertEquals(List.of(), heard);
    }

    @AfterAll
    void close() {
        if (playwright != null) playwright.close();
    }

    private Path explore(Object... arguments) throws IOException {
        Path file = Files.createTempFile(folder, "page", ".html");
        Commands.Result result = whet(Stream.concat(Stream.of("explore", "-o", file), Stream.of(arguments))
                .toArray());
        assertEquals(0, result.status(), result.err());
        return file;
    }

    private void open(Path file, String place) {
        page.navigate("about:blank");
        page.navigate(file.toUri() + "#" + place);
        page.waitForSelector("#view .pane");
    }

    private Locator find(String selector) {
        return page.locator(selector);
    }

    private void press(String... keys) {
        for (String key : keys) page.keyboard().press(key);
    }

    private void assertShows(String selector, String... patterns) {
        assertThat(find(selector))
                .hasText(Stream.of(patterns).map(Pattern::compile).toArray(Pattern[]::new));
    }

    @Test
    void aStageIsADiffAndIdleOnesAreFolded() {
        open(sum, "function=sum");
        find(".stage:has(.name:text-is('inline'))").click();
        assertShows(".row.removed:has-text('call')", "@square\\(%scale\\)");
        assertShows(".row.added:has-text('mul')", "%scale, %scale");
        press("d");
        assertThat(find(".row.removed")).hasCount(0);

        assertThat(find(".idle >> text='va-arg'")).isHidden();
        find(".idle:has-text('va-arg') summary").click();
        assertThat(find(".idle >> text='va-arg'")).isVisible();
    }

    @Test
    void aSourceLineIsHighlightedInEveryStage() {
        open(sum, "function=sum&stage=tree");
        find(".line:has-text('total +=')").click();
        assertShows(".row.hit", "evaluate");
        int stages = find(".stage").count();
        for (int i = 1; i < stages; i++) {
            press("ArrowRight");
            assertEquals(Set.of("6"), Set.copyOf(find(".row.hit .gutter").allTextContents()));
        }
        assertShows("#stage-name", "assembly");
        assertThat(find(".row.hit:has-text('xorl')")).hasCount(1);
        press("Escape");
        assertThat(find(".hit")).hasCount(0);
    }

    @Test
    void aValueIsFollowedToItsInstructionAndRegister() {
        open(sum, "function=sum&stage=inline");
        Locator product = find(".row:has-text('mul'):has-text('%scale') .value").first();
        String name = product.textContent();
        product.click();
        press("End");
        assertShows(".row.hit code", "imull", "xorl");
        press("2");
        assertThat(find(".card > .name")).containsText(new String[] {"inline", "select", "allocate", "assembly"});
        press("3");
        assertThat(find(".range.chosen title").first()).hasText(Pattern.compile(name + ": in r\\w+"));
    }

    @Test
    void theGraphMarksLoopsAndGivesABlocksSets() {
        open(sum, "function=sum&stage=ir");
        assertThat(find(".arrow.back")).hasCount(1);
        find(".block.header").click();
        assertEquals(
                Set.of("%items", "%count", "%scale", "%total", "%i"),
                Set.copyOf(find("#facts tr:has-text('live in') .member").allTextContents()));
        find("#facts .member:text-is('%total')").first().click();
        assertShows(".line.hit .gutter", "4", "6", "7");
    }

    @Test
    void aRemarkSitsUnderItsLineAndLeadsToItsStage() {
        open(sum, "function=sum&stage=inline");
        press("Home");
        Locator remarks = find(".line:has-text('total +=') + .remarks");
        remarks.evaluate("list => list.open = true");
        remarks.locator(".remark:has-text(\"inlined 'square'\")").click();
        assertShows("#stage-name", "inline");
    }

    @Test
    void twoPipelinesOpenWhereTheyPart() {
        open(sum, "function=sum&view=compare");
        assertShows("#parting", "part after ssa");
        press("End");
        assertThat(find("[data-pipeline='0'] .row:has-text('call')")).hasCount(0);
        assertShows("[data-pipeline='1'] .row.removed:has-text('call') code", "square");
    }

    @Test
    void theKeyboardFindsAFunctionAndChangesTheTheme() {
        open(sum, "function=sum");
        press("/");
        page.keyboard().type("QUA");
        assertShows(".match code", "^square$");
        press("Enter");
        assertShows("#function", "^square$");
        assertShows("#stages .note", "Deleted by");
        press("j");
        assertShows(".line.hit", "x \\* x");

        assertThat(find("body")).hasCSS("background-color", "rgb(255, 255, 255)");
        press("t");
        assertThat(find("body")).hasCSS("background-color", "rgb(21, 24, 30)");
    }

    @Test
    void aLineOfAnInlinedFunctionIsFollowedIntoItsCaller() {
        open(sum, "function=square");
        press("j", "End", "ArrowRight");
        assertShows("#function", "^sum$");
        press("End");
        assertShows(".row.hit code", "imull");
    }

    @Test
    void aSelectionIsFoundFarDownALongListing() throws IOException {
        String text = "void g(void), last(void); void f(void) {\n" + "g();".repeat(1500) + "\nlast(); }";
        open(explore(Files.writeString(folder.resolve("long.c"), text), "-O0"), "stage=ir");
        press("j", "j", "j");
        assertThat(find(".row.hit:has-text('@last')")).isInViewport();
        find(".chunk").nth(12).scrollIntoViewIfNeeded();
        assertThat(find(".chunk").nth(12).locator(".row")).hasCount(100);
    }

    @Test
    void countsShadeBlocksAndChartTheEvaluations() throws IOException {
        open(
                explore(
                        "examples/tutorial/tiles.c",
                        "--lang=minic",
                        "--passes=pre",
                        "--input=examples/tutorial/tiles.in"),
                "");
        assertShows(".block.header .count", "^×11$");
        String fill = "box => getComputedStyle(box).fill";
        assertNotEquals(
                find(".block rect").first().evaluate(fill),
                find(".block.header rect").evaluate(fill));
        find("#views >> text=Evaluations").click();
        assertShows(".bar .amount", "^107$", "^92$");
        find(".bar").last().click();
        assertShows("#stage-name", "^pre$");
    }

    @Test
    void aSpillIsChartedAndLeadsToItsStoreAndReload() throws IOException {
        Path source = Files.writeString(
                folder.resolve("spill.c"), "void g(void); double f(double kept) { g(); return kept; }");
        open(explore(source), "view=registers");
        find(".range.spill").click();
        assertShows("#selection", "%kept");
        press("End");
        assertThat(find(".row.hit code")).containsText(new String[] {"%xmm0, ", "(%rsp), %xmm0"});
    }

    @Test
    void hostileTextStaysText() throws IOException {
        String markup = "</script><img src=x onerror=console.log(1)><!-- {{script}} ${x} &amp;";
        Path source = Files.writeString(folder.resolve("<img src=x>.c"), """
                int f(int x) __asm__("MARKUP");
                int f(int x) { // MARKUP
                    __asm__ volatile("# MARKUP");
                    return x + "MARKUP"[x];
                }
                """.replace("MARKUP", markup)
                .replace("\"# " + markup, "\"# <img src=x>"));
        open(explore(source, "--against=O0"), "");
        assertThat(find("#file")).hasText(source.toString());
        assertThat(find("#function")).hasText(markup);
        assertThat(find(".line:has-text('int f(int x) {') code")).hasText("int f(int x) { // " + markup);
        for (String key : List.of("j", "Home", "End", "2", "3", "4", "/")) {
            press(key);
            assertThat(find("img")).hasCount(0);
        }
    }
}
