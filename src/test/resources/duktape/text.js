// Strings, regular expressions and encodings.
var text = "The quick brown fox, na\u00efve as ever, jumps over 13 lazy dogs.";
print(text.toUpperCase(), text.split(/\W+/).sort().join("|"), text.lastIndexOf("o"));
print(text.replace(/(\w)(\w*)/g, function (_, head, tail) { return tail + head + "ay"; }));
print(/^(a|ab)(c|bcd)(d*)$/.exec("abcd"), /(?!x)\d{2,}?/.exec(text).index);
print(encodeURIComponent(text), Duktape.enc("base64", text), Duktape.enc("hex", CBOR.encode([1.5, "a", {b: null}])));

var tree = JSON.parse('{"a": [1, 2.5e3, {"b": "\\u00e9\\n"}], "c": null, "d": true}');
print(JSON.stringify(tree, null, 2));
