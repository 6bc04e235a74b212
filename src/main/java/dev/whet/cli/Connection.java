package dev.whet.cli;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/// Either end of the socket between a [Client] and the [Server]. Each sends the other one message, which is lists of
/// words. Until the server has its answer, it sends empty messages to show that it is alive.
///
/// A message is its size and then its lists; a list is its length and then its words; a word is its size and then
/// UTF-8.
final class Connection {
    private final SocketChannel channel;

    Connection(SocketChannel channel) {
        this.channel = channel;
    }

    void send(List<List<String>> lists) throws IOException {
        int most = Integer.BYTES;
        for (List<String> words : lists) {
            most += Integer.BYTES;
            for (String word : words) most += Integer.BYTES + 3 * word.length();
        }
        ByteBuffer message = ByteBuffer.allocate(most).position(Integer.BYTES);
        for (List<String> words : lists) {
            message.putInt(words.size());
            for (String word : words) {
                byte[] bytes = word.getBytes(StandardCharsets.UTF_8);
                message.putInt(bytes.length).put(bytes);
            }
        }
        message.putInt(0, message.position() - Integer.BYTES).flip();
        while (message.hasRemaining()) channel.write(message);
    }

    List<List<String>> receive() throws IOException {
        ByteBuffer message = read(read(Integer.BYTES).getInt());
        List<List<String>> lists = new ArrayList<>();
        while (message.hasRemaining()) {
            List<String> words = new ArrayList<>();
            for (int count = message.getInt(); count > 0; count--) {
                byte[] bytes = new byte[message.getInt()];
                message.get(bytes);
                words.add(new String(bytes, StandardCharsets.UTF_8));
            }
            lists.add(words);
        }
        return lists;
    }

    /// Tells the client to keep waiting, and fails if it has gone.
    void showLife() throws IOException {
        send(List.of());
    }

    void awaitHangUp() throws IOException {
        channel.read(ByteBuffer.allocate(1));
    }

    private ByteBuffer read(int size) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(size);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes) < 0) throw new EOFException();
        }
        return bytes.flip();
    }
}
