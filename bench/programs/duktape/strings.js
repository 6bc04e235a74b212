// Strings, regular expressions, sorting and JSON: mostly the built-in library.
function main() {
    var seed = 7, checksum = 0;
    for (var round = 0; round < 25; round++) {
        var words = [], counts = {};
        for (var i = 0; i < 2500; i++) words.push(((seed = (seed * 75 + 74) % 65537) % 4000).toString(36));
        var text = words.join(" ").replace(/\b([a-z]+)(\d*)\b/g, function (all, letters, digits) {
            return digits + letters.toUpperCase();
        });
        text.split(/\s+/).forEach(function (word) { counts[word] = (counts[word] || 0) + 1; });
        var records = Object.keys(counts).sort().map(function (word) {
            return { word: word, share: counts[word] / words.length };
        });
        var json = JSON.stringify(JSON.parse(JSON.stringify(records)));
        for (var j = 0; j < json.length; j += 3) checksum = (checksum * 33 + json.charCodeAt(j)) % 1000003;
    }
    return checksum;
}

main();
