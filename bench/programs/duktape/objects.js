// Calls, closures, properties and garbage.
function Node(key) {
    this.key = key;
    this.left = this.right = null;
}

Node.prototype.insert = function (key) {
    var side = key < this.key ? "left" : "right";
    if (this[side]) this[side].insert(key);
    else this[side] = new Node(key);
};

Node.prototype.visit = function (action) {
    if (this.left) this.left.visit(action);
    action(this.key);
    if (this.right) this.right.visit(action);
};

function main() {
    var seed = 1, checksum = 0;
    for (var round = 0; round < 54; round++) {
        var root = new Node(32768), keys = [];
        for (var i = 0; i < 3000; i++) root.insert(seed = (seed * 75 + 74) % 65537);
        root.visit(function (key) { keys.push({ key: key, odd: key % 2 === 1 }); });
        checksum = keys
            .filter(function (entry) { return entry.odd; })
            .reduce(function (sum, entry) { return (sum * 7 + entry.key) % 1000003; }, checksum);
    }
    return checksum;
}

main();
