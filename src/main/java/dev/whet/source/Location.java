package dev.whet.source;

/// A position as the user counts it: lines and columns start at 1, and `#line` has been applied.
public record Location(String file, int line, int column) {
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
