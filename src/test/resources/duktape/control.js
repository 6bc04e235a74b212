// Calls, exceptions, coroutines and the garbage collector.
function build(depth) { return depth ? {left: build(depth - 1), right: build(depth - 1)} : {}; }
function count(tree) { return tree.left ? 1 + count(tree.left) + count(tree.right) : 1; }
for (var round = 0; round < 4; round++) {
    var tree = build(10 + round);
    tree.cycle = tree;
    print(count(tree));
    Duktape.gc();
}

["null.x", "(function f() { f(); })()", "new Array(-1)", "1 +* 2", "throw 42"].forEach(function (code) {
    try {
        eval(code);
    } catch (error) {
        print(error);
    } finally {
        print("after", code);
    }
});

var squares = new Duktape.Thread(function (n) { for (;; n++) Duktape.Thread.yield(n * n); });
for (var i = 0; i < 4; i++) print(Duktape.Thread.resume(squares, 5));

var traced = new Proxy({}, {get: function (_, key) { return "got " + key; }});
print(traced.anything, [5, 3, 9, 1].map(Math.sqrt).reduce(function (a, b) { return a + b; }));
