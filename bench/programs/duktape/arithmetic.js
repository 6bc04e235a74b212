// Loops, numbers and arrays: mostly the bytecode executor.
function countPrimes(limit) {
    var composite = [], count = 0;
    for (var i = 0; i < limit; i++) composite.push(false);
    for (var n = 2; n < limit; n++) {
        if (composite[n]) continue;
        count++;
        for (var multiple = n * n; multiple < limit; multiple += n) composite[multiple] = true;
    }
    return count;
}

function escapeTimes(size) {
    var total = 0;
    for (var row = 0; row < size; row++) {
        for (var column = 0; column < size; column++) {
            var x = 0, y = 0, steps = 0;
            while (steps < 60 && x * x + y * y < 4) {
                var next = x * x - y * y + 3 * column / size - 2;
                y = 2 * x * y + 2 * row / size - 1;
                x = next;
                steps++;
            }
            total = (total * 31 + steps) & 0xffffff;
        }
    }
    return total;
}

countPrimes(1500000) + " " + escapeTimes(480);
