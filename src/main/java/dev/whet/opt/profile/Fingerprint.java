package dev.whet.opt.profile;

import java.nio.charset.StandardCharsets;

/// The 64-bit hash that profiles use for names, shapes and checksums. It is part of their format, and
/// `profile-writer.c` computes it too.
final class Fingerprint {
    private long value = 0xCBF29CE484222325L;

    Fingerprint add(long word) {
        long product = (value ^ word) * 0x9E3779B97F4A7C15L;
        value = product ^ (product >>> 32);
        return this;
    }

    Fingerprint add(String text) {
        for (byte each : text.getBytes(StandardCharsets.UTF_8)) {
            add(each & 0xFF);
        }
        return add(0);
    }

    Fingerprint add(long[] words, int from, int to) {
        for (int i = from; i < to; i++) {
            add(words[i]);
        }
        return this;
    }

    long value() {
        return value;
    }
}
