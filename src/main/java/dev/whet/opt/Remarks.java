package dev.whet.opt;

import dev.whet.ir.Instruction;

/// Hears what passes did and declined to do. It may be called from several threads.
@FunctionalInterface
public interface Remarks {
    /// Not a lambda, which the start-up cache cannot hold for an interface with default methods.
    Remarks NONE = new Remarks() {
        @Override
        public void report(boolean applied, int position, String format, Object... arguments) {}
    };

    /// Reports on the code at a source position. `format` is filled in only if someone is listening.
    void report(boolean applied, int position, String format, Object... arguments);

    default void applied(Instruction subject, String format, Object... arguments) {
        report(true, subject.position(), format, arguments);
    }

    default void missed(Instruction subject, String format, Object... arguments) {
        report(false, subject.position(), format, arguments);
    }

    /// Whether one more change may be made. A pass that asks before each change that it reports lets `--verify` name
    /// the one that breaks a program.
    default boolean allowsChange() {
        return true;
    }
}
