package dev.whet.cli;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/// The server's end of a client's socket. Each word is UTF-8 and ends with a zero byte; a list is its length and then
/// its words.
final class Connection {
    private final InputStream in;
    private final OutputStream out;

    Connection(SocketChannel channel) {
        this.in = new BufferedInputStream(Channels.newInputStream(channel));
        this.out = Channels.newOutputStream(channel);
    }

    /// Fails on bytes that are not UTF-8, which could not be sent back as they came.
    String readWord() throws IOException {
        var word = new ByteArrayOutputStream();
        for (int next = in.read(); next != 0; next = in.read()) {
            if (next < 0) throw new EOFException();
            word.write(next);
        }
        return StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(word.toByteArray()))
                .toString();
    }

    List<String> readList() throws IOException {
        List<String> words = new ArrayList<>();
        for (int count = Integer.parseInt(readWord()); count > 0; count--) {
            words.add(readWord());
        }
        return words;
    }

    void writeLists(List<List<String>> lists) throws IOException {
        var text = new StringBuilder();
        for (List<String> words : lists) {
            text.append(words.size())
                    .append('\0')
                    .append(String.join("\0", words))
                    .append('\0');
        }
        out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    /// Tells the client to keep waiting, and fails if it has gone.
    void showLife() throws IOException {
        out.write(0);
    }

    void awaitHangUp() throws IOException {
        in.transferTo(OutputStream.nullOutputStream());
    }
}
