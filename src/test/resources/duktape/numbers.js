// Conversions, bit operations, dates and typed arrays.
[0, -0, 0.1, 1 / 3, 1e21, 1e-7, 5e-324, 1.7976931348623157e308, -4294967297.5, NaN, -Infinity].forEach(function (x) {
    print(x, x | 0, x >>> 3, ~x << 5, x % 7, Math.round(x), x.toFixed(3), x.toPrecision(5), x.toString(7), x < 1);
});
print(parseFloat("3.14159e+2x"), parseInt("zz", 36), Math.pow(2, 0.5), Math.atan2(1, -2), Math.hypot(3, 4));

var state = 1;
for (var i = 0; i < 100000; i++) state = (Math.imul(state, 1103515245) + 12345) ^ (state >>> 7);
print(state);

var leapDay = new Date(Date.UTC(2000, 1, 29, 23, 59, 59, 999));
print(leapDay.toISOString(), leapDay.getUTCDay(), Date.parse("1969-07-20T20:17:40Z"));

var view = new DataView(new ArrayBuffer(16));
view.setFloat64(0, Math.PI);
view.setFloat32(8, -1.1, true);
print(view.getUint32(0), view.getInt16(6), view.getFloat32(8, true), new Uint8ClampedArray([300, -5, 1.5])[2]);
