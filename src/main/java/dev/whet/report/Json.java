package dev.whet.report;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Writes maps, lists, strings, numbers and booleans as JSON, on one line.
final class Json {
    private Json() {}

    /// An object whose members keep this order: a name, its value, a name, and so on.
    static Map<String, Object> object(Object... members) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            object.put((String) members[i], members[i + 1]);
        }
        return object;
    }

    static String write(Object value) {
        return encode(value) + "\n";
    }

    private static String encode(Object value) {
        return switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(member -> encode(member.getKey()) + ": " + encode(member.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            case List<?> list -> list.stream().map(Json::encode).collect(Collectors.joining(", ", "[", "]"));
            case String text -> quote(text);
            default -> value.toString();
        };
    }

    private static String quote(String text) {
        var quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next < ' ' || next == '"' || next == '\\')
                quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
            else quoted.append(next);
        }
        return quoted.append('"').toString();
    }
}
