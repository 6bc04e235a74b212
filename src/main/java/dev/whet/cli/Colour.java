package dev.whet.cli;

import java.io.Console;

/// When to write a terminal's colours.
enum Colour {
    AUTO,
    ALWAYS,
    NEVER;

    /// `AUTO` follows the convention of no-color.org.
    boolean isOn(boolean toStandardOutput) {
        if (this != AUTO) return this == ALWAYS;
        return toStandardOutput && System.getenv().getOrDefault("NO_COLOR", "").isEmpty() && isTerminal();
    }

    @SuppressWarnings("SystemConsoleNull") // Since Java 25 there is no console without a terminal.
    static boolean isTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }
}
